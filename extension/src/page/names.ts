// What a control is called: its accessible name, else the text near it, else a hint from its markup.
import { childrenOf, is, isElement, isText, OVERLAY_TAG, referenced } from "./dom";
import { clip, quote, readable, squeeze, tidy } from "./markup";
import { isPane } from "./panes";
import { FIELDS, TOGGLES, VALUED } from "./roles";
import { type Backdrops, concealment, textShows } from "./visibility";

export const NAME_LIMIT = 100;
/** A longer text is shown after its control in full, so the name need only tell it from others. */
const HEADLINE_LIMIT = 50;

export const UNREAD = new Set(
  `script style noscript template head title desc metadata defs symbol datalist video audio object embed ${OVERLAY_TAG}`.split(
    " ",
  ),
);

interface TextOptions {
  /** Include what only a screen reader gives: alt text, inner labels and clipped text. */
  spoken?: boolean;
  limit?: number;
  skip?: (el: HTMLElement) => boolean;
}

/** The text that an element shows, without the values of fields inside it. */
export function textOf(root: Element, { spoken = false, limit = 400, skip }: TextOptions = {}): string {
  const backdrops: Backdrops = new Map();
  let text = "";
  const collect = (el: Element, style?: CSSStyleDeclaration): void => {
    let shows = spoken && el === root ? true : undefined;
    for (const child of childrenOf(el)) {
      if (text.length > limit) return;
      if (isText(child)) {
        const data = child.data.replace(/\s+/g, " ");
        if (data === " ") text += text.endsWith(" ") ? "" : " ";
        else {
          shows ??= textShows(el, style ?? getComputedStyle(el), backdrops);
          if (shows) text += data;
        }
      } else if (isElement(child) && !UNREAD.has(child.localName) && !skip?.(child)) visit(child);
    }
  };
  const visit = (el: HTMLElement): void => {
    if (is(el, "select") || is(el, "textarea")) return;
    const style = getComputedStyle(el);
    const display = style.display;
    const hidden = concealment(el, style, display);
    if (hidden && !(spoken && hidden === "clipped")) return;
    const alternative = spoken && (el.getAttribute("aria-label") ?? el.getAttribute("alt"));
    const gap = alternative || display !== "inline" || is(el, "br") ? " " : "";
    text += gap;
    if (alternative) text += alternative;
    else collect(el, style);
    text += gap;
  };
  collect(root);
  return tidy(text);
}

function authoredName(el: HTMLElement): string {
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

/** The closest text before a field, or after it, that no other field lies between. */
function nearbyText(el: HTMLElement, side: "previousSibling" | "nextSibling"): string {
  let at: HTMLElement | null = el;
  for (let level = 0; at && at !== document.body && level < 4; level++, at = at.parentElement) {
    for (let node = at[side]; node; node = node[side]) {
      let text = isText(node) ? tidy(node.data) : "";
      if (isElement(node) && !UNREAD.has(node.localName) && !concealment(node, getComputedStyle(node))) {
        if (node.matches(`${FIELDS},button`) || node.querySelector(`${FIELDS},button`)) return "";
        text = textOf(node, { limit: NAME_LIMIT });
      }
      if (/[\p{L}\p{N}]/u.test(text)) return text.length > NAME_LIMIT ? "" : text;
    }
  }
  return "";
}

const NOISE = new Set(
  [
    "icon icons ico img image btn button link fa fas far fab solid regular glyphicon material mdi bi ui svg png gif jpg",
    "js is has wrapper wrap container inner outer item small large sm md lg xl default primary secondary state corner all",
    "active selected hover focus focused open clicked disabled flex inline block text white black lucide www com html",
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
    .filter((word) => /^[a-z]{2,}\d?$/.test(word) && !NOISE.has(word));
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
    () => el.id,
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
  if (TOGGLES.has(role)) return textOf(el) || nearbyText(el, "nextSibling") || nearbyText(el, "previousSibling");
  const placeholder = ["placeholder", "aria-placeholder", "data-placeholder"].map((name) => attribute(el, name));
  return placeholder.find(Boolean) || nearbyText(el, "previousSibling");
}

function contentName(el: HTMLElement): string {
  if (is(el, "input")) {
    return attribute(el, "value") || attribute(el, "alt") || { submit: "Submit", reset: "Reset" }[el.type] || "";
  }
  const only = el.firstChild;
  const plain = only && isText(only) && !only.nextSibling && only.data.length <= NAME_LIMIT;
  const text = plain ? squeeze(readable(only.data)) : textOf(el, { spoken: true, limit: NAME_LIMIT + 2 });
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
    (valued ? fieldName(el, role) : contentName(el) || labelText(el)) ||
    attribute(el, "title") ||
    attribute(el, "alt") ||
    iconHint(el);
  return clip(name, NAME_LIMIT).replaceAll('"', "'");
}
