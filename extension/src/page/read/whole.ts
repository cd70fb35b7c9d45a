// What a watch needs of a frame beside its lines.
import type { Content } from "../../gen/link/types.gen";
import { lineage, queryAll } from "../dom/dom";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { bySelector } from "../target/find-element";
import { blocksIn } from "./blocks";
import { atLoginAddress, loginForm } from "./login-form";

const ITEMS = "tr,li,[role=row],[role=listitem]";
const MAX_TEXT = 200_000;

/** A line for each row or item, so that a difference names the one that changed. */
function linesIn(el: HTMLElement): string[] {
  const items = [...el.querySelectorAll<HTMLElement>(ITEMS)].filter(isVisible);
  return [el, ...items].map((part) => textOf(part, { limit: MAX_TEXT, skip: (inner) => inner.matches(ITEMS) }));
}

export function whole(selector: string): Omit<Content, "lines"> {
  const matches = selector && bySelector(selector) ? queryAll(selector).filter(isVisible) : [];
  const matched = new Set(matches);
  const outermost = matches.filter((el) => !lineage(el).some((at) => at !== el && matched.has(at)));
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return {
    blocks: (selector ? outermost : [document.documentElement]).flatMap(blocksIn),
    login: loginForm(),
    login_address: atLoginAddress(),
    selected: matches.flatMap(linesIn),
    password: queryAll("input[type=password]").some(isVisible),
    status: load?.responseStatus,
  };
}
