// Controls that a style sheet hides until the pointer, or the focus, is on something around them.
import { lineage } from "./dom";

const STATES = /:(hover|focus-within|focus-visible|focus)(?![\w-])/g;
/** Beyond this, what shows on hover is a menu or a card, and is read once it is open. */
const MAX_CONTROLS = 6;
const MAX_ELEMENTS = 40;
const MAX_TEXT = 80;
const ITEMS = "tr,li,article,[role=row],[role=listitem]";

/** A rule that shows something in a state, with the state taken out of both selectors. */
interface Reveal {
  shown: string;
  /** What the pointer or the focus must be on. */
  host: string;
  byFocus: boolean;
  undoes: RegExp;
}

const known = new WeakMap<CSSStyleSheet, { count: number; reveals: Reveal[] }>();

/** The ways of hiding that a rule's declarations undo. */
function undone({ opacity, visibility, display, position, clip, clipPath, left, top }: CSSStyleDeclaration): string {
  return [
    opacity && opacity !== "0" && "transparent",
    visibility && visibility !== "hidden" && "invisible",
    display && display !== "none" && "absent",
    (position || clip || clipPath || left || top) && "clipped",
  ]
    .filter(Boolean)
    .join("|");
}

/** Splits at the commas, or finds the first combinator, outside any brackets. */
function outerIndexes(selector: string, wanted: RegExp): number[] {
  const found: number[] = [];
  let depth = 0;
  for (let i = 0; i < selector.length; i++) {
    const char = selector.charAt(i);
    if (char === "\\") i++;
    else if ("([".includes(char)) depth++;
    else if (")]".includes(char)) depth--;
    else if (depth === 0 && wanted.test(char)) found.push(i);
  }
  return found;
}

function partsOf(selector: string): string[] {
  const ends = [...outerIndexes(selector, /,/), selector.length];
  return ends.map((end, i) => selector.slice((ends[i - 1] ?? -1) + 1, end).trim());
}

function revealsOf(selector: string, style: CSSStyleDeclaration): Reveal[] {
  const ways = /:(hover|focus)/.test(selector) ? undone(style) : "";
  if (!ways) return [];
  return partsOf(selector).flatMap((part) => {
    // An escaped colon is part of a class's name.
    const state = [...part.matchAll(STATES)].find(({ index }) => part[index - 1] !== "\\");
    if (!state || part.includes("::") || /:not\([^)]*:(hover|focus)/.test(part)) return [];
    const plain = (text: string) => text.replace(STATES, (found, _, at) => (text[at - 1] === "\\" ? found : ":is(*)"));
    const end = outerIndexes(part, /[\s>+~]/).find((at) => at > state.index) ?? part.length;
    return [
      { shown: plain(part), host: plain(part.slice(0, end)), byFocus: state[1] !== "hover", undoes: RegExp(ways) },
    ];
  });
}

function collect(rules: CSSRuleList, reveals: Reveal[], outer = ""): void {
  for (const rule of rules) {
    const { selectorText, style, cssRules, media, styleSheet } = rule as Partial<CSSStyleRule & CSSImportRule>;
    if (media?.length && !matchMedia(media.mediaText).matches) continue;
    const selector = outer && selectorText ? selectorText.replaceAll("&", `:is(${outer})`) : (selectorText ?? outer);
    if (style && selector) reveals.push(...revealsOf(selector, style));
    if (cssRules?.length) collect(cssRules, reveals, selector);
    if (styleSheet) reveals.push(...(revealsIn(styleSheet) ?? []));
  }
}

/** Undefined for a sheet of another site, which cannot be read. */
function revealsIn(sheet: CSSStyleSheet): Reveal[] | undefined {
  try {
    const { cssRules } = sheet;
    if (known.get(sheet)?.count !== cssRules.length) {
      const reveals: Reveal[] = [];
      collect(cssRules, reveals);
      known.set(sheet, { count: cssRules.length, reveals });
    }
    return known.get(sheet)?.reveals;
  } catch {
    return undefined;
  }
}

function matches(el: Element, selector: string): boolean {
  try {
    return el.matches(selector);
  } catch {
    return false;
  }
}

export interface Trigger {
  host: HTMLElement;
  byFocus: boolean;
}

const isSmall = (el: HTMLElement): boolean =>
  el.getElementsByTagName("*").length <= MAX_ELEMENTS &&
  el.querySelectorAll("a,button,input,[role=button]").length <= MAX_CONTROLS &&
  el.textContent.replace(/\s+/g, "").length <= MAX_TEXT;

/** What brings out an element that hides itself in this way, if it is a few controls and anything does. */
export function triggerOf(el: HTMLElement, hidden: string): Trigger | undefined {
  if (!isSmall(el) || el.matches("[role=menu],[role=tooltip],nav ul,li > ul")) return undefined;
  const root = el.getRootNode() as Document | ShadowRoot;
  const sheets = [...root.styleSheets, ...root.adoptedStyleSheets].map(revealsIn);
  const fitting = sheets
    .flatMap((reveals) => reveals ?? [])
    .filter((r) => r.undoes.test(hidden) && matches(el, r.shown));
  for (const { host, byFocus } of fitting.sort((a, b) => Number(a.byFocus) - Number(b.byFocus))) {
    const around = lineage(el).flatMap((at) => [at, at.previousElementSibling as HTMLElement | null]);
    const found = around.find((at) => at && matches(at, host));
    // A link that only the keyboard brings out skips to a place on the page, which a model has no use for.
    if (!found || (byFocus && el.matches("a[href^='#']"))) continue;
    // Many sheets brighten whatever is hovered. That says nothing of what they hide.
    if (found === el && !byFocus && !el.closest(ITEMS)) continue;
    const item = found === el && !byFocus ? el.closest<HTMLElement>(ITEMS) : found;
    if (item) return { host: item, byFocus };
  }
  // Where the rule cannot be read, or a script does the work, a row's button that would fade in is taken for one.
  const item = el.parentElement?.closest<HTMLElement>(ITEMS);
  const unread = sheets.includes(undefined) || el.style.opacity === "0";
  return item && unread && hidden === "transparent" ? { host: item, byFocus: false } : undefined;
}
