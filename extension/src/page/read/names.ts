// What a control is called: its accessible name, else the text near it, else a hint from its markup.

import { clip, quote, readable, squeeze, tidy } from "../../shared/markup";
import { is, isText, referenced } from "../dom/dom";
import { isPane } from "../dom/panes";
import { SLIDER_HANDLE, TOGGLES, VALUED } from "../dom/roles";
import { textOf } from "../dom/text";
import { holdsControls, isControl } from "./clickables";
import { nearbyLabel } from "./nearby";

export const NAME_LIMIT = 100;
/** A longer text is shown after its control in full, so the name need only tell it from others. */
const HEADLINE_LIMIT = 50;

function authoredName(el: HTMLElement): string {
  if (!el.hasAttribute("aria-labelledby")) return tidy(el.getAttribute("aria-label") ?? "");
  const labels = referenced(el, "aria-labelledby").filter((source) => source !== el || !el.hasAttribute("aria-label"));
  const named = labels.map((source) => textOf(source, { spoken: true })).join(" ");
  return named.trim() || tidy(el.getAttribute("aria-label") ?? "");
}

export const labelsOf = (el: HTMLElement): HTMLLabelElement[] => [...((el as HTMLInputElement).labels ?? [])];

function labelText(el: HTMLElement): string {
  return squeeze(
    labelsOf(el)
      .map((label) => textOf(label, { spoken: true, skip: (inner) => inner === el }))
      .join(" "),
  );
}

const NOISE = new Set(
  [
    "icon icons ico img image btn button link fa fas far fab solid regular glyphicon material mdi bi ui svg png gif jpg",
    "js is has wrapper wrap container inner outer item small large sm md lg xl default primary secondary state corner all",
    "active selected hover focus focused open clicked disabled flex inline block text white black lucide www com html div span",
  ].flatMap((words) => words.split(" ")),
);

const fileName = (address: string | null): string =>
  address?.startsWith("data:") ? "" : (/([\w-]+)(\.\w+)?\/?(["')?]|$)/.exec(address ?? "")?.[1] ?? "");

/** Up to three telling words of an identifier, a class list or a file name. */
export function wordsIn(source: string | null): string {
  const words = (source ?? "")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter((word) => /^([a-z]{3,}\d?|ok|up|go|no|to|id)$/.test(word) && !NOISE.has(word));
  return [...new Set(words)].slice(0, 3).join(" ");
}

function iconHint(el: HTMLElement): string {
  const icon = el.querySelector("svg,img,i,[class*=icon]");
  const titled = icon?.querySelector("title")?.textContent ?? el.querySelector("[title]")?.getAttribute("title");
  if (titled?.trim()) return tidy(titled);
  const sources = [
    () => el.querySelector("use")?.href.baseVal.split("#")[1] ?? null,
    () => icon?.getAttribute("data-icon") ?? icon?.getAttribute("class") ?? null,
    () => fileName((icon ?? el).getAttribute("src")),
    () => el.getAttribute("name"),
    () => el.id || (el.matches(SLIDER_HANDLE) ? (el.parentElement?.id ?? null) : null),
    () => el.getAttribute("class"),
    () => fileName(/url\(.*/.exec(getComputedStyle(el).backgroundImage + getComputedStyle(el).content)?.[0] ?? ""),
    () => fileName(el.getAttribute("href")),
  ];
  for (const source of sources) {
    const words = wordsIn(source());
    if (words) return words;
  }
  return "";
}

const attribute = (el: Element, name: string): string => tidy(el.getAttribute(name) ?? "");

function fieldName(el: HTMLElement, role: string): string {
  const own = labelText(el) || attribute(el, "title");
  if (own) return own;
  if (TOGGLES.has(role)) return textOf(el) || nearbyLabel(el, "nextSibling") || nearbyLabel(el, "previousSibling");
  const placeholder = ["placeholder", "aria-placeholder", "data-placeholder"].map((name) => attribute(el, name));
  return placeholder.find(Boolean) || nearbyLabel(el, "previousSibling");
}

const NESTED = "[role=group],[role=menu],[role=tabpanel],[role=region]";

function contentName(el: HTMLElement, role: string): string {
  if (is(el, "input")) {
    return attribute(el, "value") || attribute(el, "alt") || { submit: "Submit", reset: "Reset" }[el.type] || "";
  }
  const only = el.firstChild;
  const plain = only && isText(only) && !only.nextSibling && only.data.length <= NAME_LIMIT;
  if (plain) return squeeze(readable(only.data));
  const skip = role === "link" ? undefined : (inner: Element) => inner.matches(NESTED);
  const text = textOf(el, { spoken: true, limit: NAME_LIMIT + 2, skip });
  // What a row or a card holds is shown after it, so its first words are name enough.
  if (!role && (text.length > NAME_LIMIT || holdsControls(el)))
    return clip(textOf(el, { limit: 0, skip: isControl }) || text, HEADLINE_LIMIT);
  if (text.length <= NAME_LIMIT) return text;
  const heading = el.querySelector("h1,h2,h3,h4,h5,h6");
  return (heading && textOf(heading)) || clip(text, HEADLINE_LIMIT);
}

/** `role` is the element's own, or "". The name holds no double quote. */
export function nameOf(el: HTMLElement, role: string): string {
  if (el === document.body && !role) return "";
  // A pane's content changes as it is scrolled.
  if (!role && isPane(el, getComputedStyle(el)))
    return quote(authoredName(el) || wordsIn(el.id || el.getAttribute("class"))).slice(1, -1);
  const valued = VALUED.has(role) || TOGGLES.has(role);
  const name =
    authoredName(el) ||
    (valued ? fieldName(el, role) : contentName(el, role) || labelText(el)) ||
    attribute(el, "title") ||
    attribute(el, "alt") ||
    iconHint(el);
  return clip(name, NAME_LIMIT).replaceAll('"', "'");
}
