// What Errand 0.1.0 called a control. Stored workflows and watches hold these names, so the rules are frozen.

import { clip, quote, readable, squeeze, tidy } from "../../shared/markup";
import { is, isElement, isText, referenced } from "../dom/dom";
import { isPane } from "../dom/panes";
import { FIELDS, SLIDER_HANDLE, TOGGLES, VALUED } from "../dom/roles";
import { textOf, UNREAD } from "../dom/text";
import { concealment } from "../dom/visibility";
import { holdsControls, isControl } from "./clickables";
import { fileName, wordsIn } from "./markup-words";
import { asReleased } from "./released";

const NAME_LIMIT = 100;
/** A longer text is shown after its control in full, so the name need only tell it from others. */
const HEADLINE_LIMIT = 50;

function authoredName(el: HTMLElement): string {
  if (!el.hasAttribute("aria-labelledby")) return tidy(el.getAttribute("aria-label") ?? "");
  const labels = referenced(el, "aria-labelledby").filter((source) => source !== el || !el.hasAttribute("aria-label"));
  const named = labels.map((source) => textOf(source, { spoken: true })).join(" ");
  return named.trim() || tidy(el.getAttribute("aria-label") ?? "");
}

const labelsOf = (el: HTMLElement): HTMLLabelElement[] => [...((el as HTMLInputElement).labels ?? [])];

function labelText(el: HTMLElement): string {
  return squeeze(
    labelsOf(el)
      .map((label) => textOf(label, { spoken: true, skip: (inner) => inner === el }))
      .join(" "),
  );
}

const LABEL_LIMIT = 100;

/** Prose and status lines are not labels. */
function isLabelLike(node: Node, text: string): boolean {
  if (/[:?*]$/.test(text) || (isElement(node) && node.matches("label,legend,th,dt"))) return true;
  return text.length <= 40 && text.split(" ").length <= 5 && !/(\w{4}\.|\.\.|[!…])$/.test(text);
}

function shownText(node: Node): string {
  if (isText(node)) return tidy(node.data);
  const shows = isElement(node) && !UNREAD.has(node.localName) && !concealment(node, getComputedStyle(node));
  return shows ? textOf(node, { limit: LABEL_LIMIT }) : "";
}

/** A label is kept while it stands, even when the page puts a message between it and its field. */
const guessed = new WeakMap<Element, { node: Node; text: string }>();

/** The closest text before a field, or after it, that no other field lies between. */
function nearbyLabel(el: HTMLElement, side: "previousSibling" | "nextSibling"): string {
  const earlier = guessed.get(el);
  if (earlier?.node.isConnected && shownText(earlier.node) === earlier.text) return earlier.text;
  let at: HTMLElement | null = el;
  for (let level = 0; at && at !== document.body && level < 4; level++, at = at.parentElement) {
    for (let node = at[side]; node; node = node[side]) {
      const isStop = (other: Element) => other.matches(`${FIELDS},button`) || other.querySelector(`${FIELDS},button`);
      if (isElement(node) && isStop(node) && node.checkVisibility()) return "";
      const text = shownText(node);
      if (!/[\p{L}\p{N}]/u.test(text)) continue;
      if (text.length > LABEL_LIMIT || (side === "previousSibling" && !isLabelLike(node, text))) return "";
      guessed.set(el, { node, text });
      return text;
    }
  }
  return "";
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

function nameOf(el: HTMLElement, role: string): string {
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

export const releasedName = (el: HTMLElement, role: string): string => asReleased(() => nameOf(el, role));
