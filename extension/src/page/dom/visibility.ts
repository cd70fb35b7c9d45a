// What a person can see.
import { lineage, styleOf } from "./dom";

export type Concealment = "absent" | "transparent" | "clipped";

const CLIP_ALL = /^rect\([01]px,? [01]px,? [01]px,? [01]px\)/;
const CLIP_PATH_ALL = /^(inset\((50|100)%|circle\(0(px|%)?[ )])/;

/** How an element hides itself and its content, if it does. Its ancestors are not considered. */
export function concealment(el: Element, style: CSSStyleDeclaration, display = style.display): Concealment | undefined {
  if (display === "none") return "absent";
  if (display === "contents" || el === document.body || el === document.documentElement) return undefined;
  if (Number(style.opacity) < 0.05) return "transparent";
  const position = style.position;
  if (display === "inline" && position === "static") return undefined;
  if (style.contentVisibility === "hidden") return "absent";
  const box = el.getBoundingClientRect();
  const { width, height } = box;
  if (width <= 1 && style.overflowX !== "visible") return "clipped";
  if (height <= 1 && style.overflowY !== "visible") return "clipped";
  if (width * height === 0 && isScaledAway(el as HTMLElement)) return "transparent";
  if (position !== "static" && CLIP_ALL.test(style.clip)) return "clipped";
  return CLIP_PATH_ALL.test(style.clipPath) || isOffPage(el, box, position) ? "clipped" : undefined;
}

const isScaledAway = (el: HTMLElement): boolean => el.offsetWidth > 0 && el.offsetHeight > 0;

/** Beyond where scrolling can reach. */
function isOffPage(el: Element, box: DOMRect, position: string): boolean {
  if (box.width === 0 && box.height === 0) return box.left + scrollX < -999 || box.top + scrollY < -999;
  if (position === "fixed" && (el as HTMLElement).offsetParent === null) {
    const outside = box.right <= 0 || box.bottom <= 0 || box.left >= innerWidth || box.top >= innerHeight;
    return outside && box.width * box.height > 0;
  }
  if (box.right > 0 && (box.bottom >= 0 || box.bottom + scrollY >= 0)) return false;
  let [right, bottom] = [box.right, box.bottom];
  for (const pane of lineage(el).slice(1)) {
    const { direction, flexDirection } = getComputedStyle(pane);
    right += pane.scrollLeft + (direction === "rtl" ? pane.scrollWidth - pane.clientWidth : 0);
    bottom += pane.scrollTop + (flexDirection === "column-reverse" ? pane.scrollHeight - pane.clientHeight : 0);
  }
  return right <= 0 || bottom < 0;
}

export function isVisible(el: Element): boolean {
  if (styleOf(el).display === "contents") return [...el.children].some(isVisible);
  if (!el.checkVisibility({ visibilityProperty: true })) return false;
  let escaped = false;
  for (const at of lineage(el)) {
    const style = styleOf(at);
    const hidden = concealment(at, style);
    if (hidden && !(escaped && hidden === "clipped")) return false;
    escaped ||= style.position === "fixed" || (style.position === "absolute" && at.offsetParent === document.body);
  }
  return true;
}

export const TRANSPARENT = "rgba(0, 0, 0, 0)";
const channelsOf = new Map<string, number[]>();

function channels(color: string): number[] {
  let known = channelsOf.get(color);
  if (!known) {
    known = color.startsWith("rgb") ? (color.match(/[\d.]+/g) ?? []).map(Number) : [];
    channelsOf.set(color, known);
  }
  return known;
}

/** The background colours found so far in one pass over the page. */
export type Backdrops = Map<Element, string>;

function backdrop(el: Element | null, known: Backdrops, style?: CSSStyleDeclaration): string {
  if (!el) return "rgb(255, 255, 255)";
  let color = known.get(el);
  if (color === undefined) {
    color = (style ?? styleOf(el)).backgroundColor;
    if (color === TRANSPARENT) color = backdrop(el.parentElement, known);
    known.set(el, color);
  }
  return color;
}

/** Whether something other than an ancestor's plain colour may lie behind an element, such as a photograph. */
function mayHavePicture(el: Element): boolean {
  for (const at of lineage(el)) {
    const style = getComputedStyle(at);
    if (style.backgroundImage !== "none" || style.textShadow !== "none" || style.colorScheme.includes("dark"))
      return true;
    if (style.backgroundColor !== TRANSPARENT) return (channels(style.backgroundColor)[3] ?? 1) < 1;
    if (style.position !== "static" || style.display === "grid" || at.localName === "svg") return true;
  }
  return false;
}

/** Whether the text directly inside a shown element can be read. */
export function textShows(el: Element, style: CSSStyleDeclaration, backdrops: Backdrops): boolean {
  if (style.visibility !== "visible" || Number.parseFloat(style.fontSize) < 3) return false;
  if (Number.parseFloat(style.textIndent) < -500) return false;
  const ink = channels(style.color);
  if (ink.length === 0) return true;
  if ((ink[3] ?? 1) < 0.05) return lineage(el).some((at) => getComputedStyle(at).backgroundClip === "text");
  const paper = channels(backdrop(el, backdrops, style));
  const alike = (i: number) => Math.abs((ink[i] ?? 0) - (paper[i] ?? Number.NaN)) < 8;
  return !(alike(0) && alike(1) && alike(2)) || mayHavePicture(el);
}
