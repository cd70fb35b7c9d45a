// What an element inherits, in a reading, from the elements around it.
import type { Concealment } from "../dom/visibility";

export interface Scope {
  cursor: string;
  /** Inside a table row, which is one line whatever its cells hold. */
  row?: boolean;
  /** The text here is already a control's name. */
  mute?: boolean;
  /** Inside a collapsed box, which only positioned descendants escape. Holds that box's position. */
  clippedBy?: string;
  listed?: boolean;
  popup?: boolean;
  /** Inside the scrolled pane, and moving with it. */
  scrolls?: boolean;
  options?: { seen: number };
  /** Inside an element with `visibility: hidden`. */
  invisible?: boolean;
}

/** Returns `outer` itself where nothing changes, as for most elements. */
export function scopeOf(el: HTMLElement, style: CSSStyleDeclaration, outer: Scope, hidden?: Concealment): Scope {
  const cursor = style.cursor;
  const scope = cursor !== outer.cursor || outer.listed ? { ...outer, cursor, listed: false } : outer;
  if (hidden) return { ...scope, clippedBy: style.position };
  if (!outer.clippedBy || outer.clippedBy === "fixed") return scope;
  const escapes = style.position === "fixed" || (style.position === "absolute" && el.offsetParent === document.body);
  return escapes ? { ...scope, clippedBy: undefined } : scope;
}
