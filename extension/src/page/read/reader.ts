// One pass over a frame that meets its text and its controls together, in reading order.

import { observe } from "../dom/activity";
import { childrenOf, is, isElement, isFrame, isText, styleOf } from "../dom/dom";
import { frameIdOf } from "../dom/frames";
import { isPane } from "../dom/panes";
import { roleOf, TOGGLES } from "../dom/roles";
import { textOf, UNREAD } from "../dom/text";
import { type Backdrops, type Concealment, concealment, isVisible, textShows } from "../dom/visibility";
import { isStruckAmount } from "../table/cell";
import type { Tables } from "../table/reading";
import { guess, startsPointing } from "./clickables";
import { labelsOf } from "./label-text";
import { isDecorated, latentControls } from "./latent";
import { NAME_LIMIT } from "./names";
import { isReleased } from "./released";
import { type Scope, scopeOf } from "./scope";
import type { Writer } from "./writer";

const LISTED_OPTIONS = 25;

export class Reader {
  private readonly backdrops: Backdrops = new Map();

  constructor(
    private readonly tables: Tables,
    private readonly write: Writer,
  ) {}

  visit(el: HTMLElement, outer: Scope): void {
    const { out, seen, viewpoint } = this.write;
    const tag = el.localName;
    if (UNREAD.has(tag)) return;
    const style = styleOf(el);
    const display = style.display;
    const hidden = concealment(el, style, display);
    if (hidden && this.skipsConcealed(el, hidden, outer)) return;
    const inline = display === "inline" || display === "contents";
    let scope = scopeOf(el, style, outer, hidden);
    if (!hidden) scope = viewpoint.scoped(el, style, scope, inline);
    const invisible = style.visibility !== "visible";
    if (invisible && !hidden && this.latent(el, "invisible", outer)) return;
    if (invisible !== Boolean(outer.invisible)) scope = { ...scope, invisible };
    const opens = !inline && !scope.popup && !scope.clippedBy && viewpoint.isPopup(el);
    const block = tag === "br" || (!inline && !display.startsWith("inline") && !display.startsWith("ruby"));
    const gap = () => {
      if (opens || (block && !outer.row)) out.endLine();
      else if (!inline || block || tag === "text") out.add(" ");
    };

    gap();
    const start = out.lines.length;
    if (block) seen.enter(el);
    const note = this.tables.noteOn(el);
    if (note) out.add(note);
    if (note && !scope.row) out.endLine();
    const heading = block && !scope.row && /^h[1-6]$/.test(tag);
    if (heading) out.prefix = `${"#".repeat(Number(tag[1]))} `;
    this.content(el, style, opens ? { ...scope, popup: true, scrolls: false } : scope, outer, inline);
    const speaks = !invisible && !scope.mute && !scope.clippedBy;
    if (speaks && !isReleased() && isStruckAmount(el, style)) out.add(" (struck out) ");
    gap();
    if (block) seen.leave();
    if (heading) out.prefix = "";
    if (opens) out.popups.push([start, out.lines.length]);
  }

  private skipsConcealed(el: HTMLElement, hidden: Concealment, outer: Scope): boolean {
    if (hidden !== "absent" && !outer.clippedBy && isDecorated(el, hidden)) this.write.control(el, roleOf(el), outer);
    else if (this.latent(el, hidden, outer)) return true;
    return hidden !== "clipped" || !el.firstElementChild;
  }

  /** Writes the controls of a hidden element that shows on hover or focus, and says whether it has any. */
  private latent(el: HTMLElement, hidden: string, outer: Scope): boolean {
    const controls = outer.clippedBy || outer.invisible ? [] : latentControls(el, hidden);
    for (const control of controls) this.write.control(control, roleOf(control), outer);
    return controls.length > 0;
  }

  private content(el: HTMLElement, style: CSSStyleDeclaration, scope: Scope, outer: Scope, inline: boolean): void {
    const role = scope.clippedBy ? "" : roleOf(el);
    if (scope.clippedBy) this.children(el, style, scope);
    else if (isFrame(el)) this.frame(el, scope);
    else if (role === "listbox") this.listbox(el, style, scope);
    else if (role === "option" && scope.options && ++scope.options.seen > LISTED_OPTIONS) return;
    else if (!role && is(el, "label") && el.control) this.label(el, el.control, style, scope);
    else {
      const kind = role ? "item" : guess(el, startsPointing(scope.cursor, outer.cursor), outer.listed === true);
      if (!role && !inline && !scope.invisible && isPane(el, style)) this.write.pane(el, scope);
      else if (kind === "item" && !scope.invisible && !this.write.controlWithin(el, role, scope)) return;
      const inner = kind === "list" ? { ...scope, listed: true } : scope;
      if (!inline && this.tables.isRow(el)) this.row(el, style, inner);
      else this.children(el, style, inner);
    }
  }

  /** A label's text is its field's name, so it is not written twice. A hidden field is written where its label is. */
  private label(el: HTMLLabelElement, field: HTMLElement, style: CSSStyleDeclaration, scope: Scope): void {
    const role = roleOf(field);
    const standsIn = (TOGGLES.has(role) || role === "file") && !scope.invisible && !isVisible(field);
    if (standsIn) this.write.control(field, role, scope);
    const named = !field.matches("[aria-label],[aria-labelledby]") && labelsOf(field).length === 1;
    const mute = named && (standsIn || isVisible(field)) && textOf(el).length <= NAME_LIMIT;
    this.children(el, style, mute ? { ...scope, mute } : scope);
  }

  private listbox(el: HTMLElement, style: CSSStyleDeclaration, scope: Scope): void {
    if (!scope.invisible && el.firstElementChild && !scope.popup) this.write.control(el, "listbox", scope);
    const options = { seen: 0 };
    this.children(el, style, { ...scope, options });
    const more = options.seen - LISTED_OPTIONS;
    if (more > 0) this.write.out.add(` (${more} more options; use select_option)`);
  }

  private row(el: HTMLElement, style: CSSStyleDeclaration, scope: Scope): void {
    const { out } = this.write;
    const inner = { ...scope, row: true };
    for (const slot of this.tables.slotsOf(el)) {
      const from = out.position;
      if (typeof slot === "string") out.add(slot);
      else {
        if (slot === el) this.children(el, style, inner);
        else this.visit(slot, inner);
        out.add(this.tables.afterCell(slot, out.isBlankSince(from)));
      }
      this.write.endCell();
    }
  }

  private frame(el: HTMLIFrameElement, scope: Scope): void {
    if (scope.invisible || el.clientWidth < 4 || el.clientHeight < 4) return;
    const { out, viewpoint } = this.write;
    out.endLine();
    viewpoint.seek(el, scope);
    const { anchored } = viewpoint;
    out.frames.push({ line: out.lines.length, frameId: frameIdOf(el), popup: scope.popup === true, anchored });
  }

  private children(el: HTMLElement, style: CSSStyleDeclaration, scope: Scope): void {
    const children = this.tables.inOrder(el, childrenOf(el));
    const root = children[0]?.parentNode;
    if (root && root !== el && root.nodeType === Node.DOCUMENT_FRAGMENT_NODE) observe(root as ShadowRoot);
    let shows = scope.mute || scope.clippedBy || is(el, "canvas") ? false : undefined;
    for (const child of children) {
      if (isElement(child)) this.visit(child, scope);
      else if (!isText(child) || shows === false) continue;
      else if (!/\S/.test(child.data)) this.write.space(child.data, el, style, scope);
      else {
        shows ??= textShows(el, style, this.backdrops);
        if (!shows) continue;
        this.write.viewpoint.seek(child, scope);
        this.write.words(child.data, el, style, scope);
      }
    }
  }
}
