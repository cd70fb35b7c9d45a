// One pass over a frame that writes its text and its controls together, in reading order.

import { type Control, fold, readable, squeeze, written } from "../../shared/markup";
import { scrolledPane } from "../act/scroll";
import { observe } from "../dom/activity";
import { childrenOf, elementAt, is, isElement, isFrame, isText, lineage } from "../dom/dom";
import { frameIdOf } from "../dom/frames";
import { controlOf, onGone } from "../dom/handles";
import { isPane } from "../dom/panes";
import { roleOf, TOGGLES, VALUED } from "../dom/roles";
import { Sightings } from "../dom/sightings";
import { textOf, UNREAD } from "../dom/text";
import { keepTwins, redrawCount, seekTwin } from "../dom/twins";
import { type Backdrops, type Concealment, concealment, isVisible, textShows } from "../dom/visibility";
import { type Passing, passedMessages } from "../receipt/passing-messages";
import { type Heard, heardMessages, keepWatch } from "../receipt/watch-messages";
import { isStruckAmount } from "../table/cell";
import { Tables } from "../table/reading";
import { guess, holdsControls, startsPointing, wrapsItsDouble } from "./clickables";
import { ligatureWords } from "./icons";
import { wordsOf } from "./label-text";
import { isDecorated, latentControls } from "./latent";
import { labelsOf, NAME_LIMIT } from "./names";
import { type Outline, OutlineWriter } from "./outline";
import { asReleased, asToday, isReleased } from "./released";
import { releasedName } from "./released-names";
import { revealsPassword } from "./secrets";
import { stateOf } from "./states";

export interface Snapshot extends Outline {
  url: string;
  title: string;
  isPdf: boolean;
  /** Messages that have shown and gone. */
  passed: Passing[];
  /** Grows when the page has drawn the same things anew. */
  redraws: number;
  heard?: Heard | null;
}

export interface SnapshotOptions {
  /** Note the messages that show from now on. */
  watch?: boolean;
  /** Add what has been said since the latest action. */
  hear?: boolean;
  /** Read as Errand 0.1.0 did. */
  released?: boolean;
}

const LISTED_OPTIONS = 25;

type Describe = (el: HTMLElement, generic: string, role: string) => Control;

/** What an element inherits from the elements around it. */
interface Scope {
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

class Reader {
  private readonly backdrops: Backdrops = new Map();
  private readonly shown = new Set<Element>();
  /** The name of the control just written, which its first text need not repeat. */
  private echo?: string;
  private seeking?: ReturnType<typeof scrolledPane>;
  private cover?: HTMLElement;

  readonly out = new OutlineWriter();
  readonly seen = new Sightings(this.out.lines, location.href.replace(/#$/, ""));

  /** `describe` stands in for giving out handles. */
  constructor(
    private readonly tables: Tables,
    private readonly describe?: Describe,
  ) {}

  page(root: HTMLElement): void {
    this.seeking = scrolledPane();
    this.cover = lineage(elementAt(innerWidth / 2, innerHeight / 2)).find(
      (el) => getComputedStyle(el).position === "fixed" && !el.contains(document.querySelector("main")),
    );
    this.visit(root, { cursor: "auto" });
  }

  visit(el: HTMLElement, outer: Scope): void {
    const tag = el.localName;
    if (UNREAD.has(tag)) return;
    const style = getComputedStyle(el);
    const display = style.display;
    const hidden = concealment(el, style, display);
    if (hidden && this.skipsConcealed(el, hidden, outer)) return;
    const inline = display === "inline" || display === "contents";
    let scope = this.scopeOf(el, style, outer, hidden, inline);
    const invisible = style.visibility !== "visible";
    if (invisible && !hidden && this.latent(el, "invisible", outer)) return;
    if (invisible !== Boolean(outer.invisible)) scope = { ...scope, invisible };
    const opens = !inline && !scope.popup && !scope.clippedBy && this.isPopup(el);
    const block = tag === "br" || (!inline && !display.startsWith("inline") && !display.startsWith("ruby"));
    const gap = () => {
      if (opens || (block && !outer.row)) this.out.endLine();
      else if (!inline || block || tag === "text") this.out.add(" ");
    };

    gap();
    const start = this.out.lines.length;
    if (block) this.seen.enter(el);
    this.note(el, scope);
    const heading = block && !scope.row && /^h[1-6]$/.test(tag);
    if (heading) this.out.prefix = `${"#".repeat(Number(tag[1]))} `;
    this.content(el, style, opens ? { ...scope, popup: true, scrolls: false } : scope, outer, inline);
    if (!invisible && !scope.mute && !scope.clippedBy && !isReleased() && isStruckAmount(el, style))
      this.out.add(" (struck out) ");
    gap();
    if (block) this.seen.leave();
    if (heading) this.out.prefix = "";
    if (opens) this.out.popups.push([start, this.out.lines.length]);
  }

  private note(el: HTMLElement, scope: Scope): void {
    const note = this.tables.noteOn(el);
    if (!note) return;
    this.out.add(note);
    if (!scope.row) this.out.endLine();
  }

  private skipsConcealed(el: HTMLElement, hidden: Concealment, outer: Scope): boolean {
    if (hidden !== "absent" && !outer.clippedBy && isDecorated(el, hidden)) this.control(el, roleOf(el), outer);
    else if (this.latent(el, hidden, outer)) return true;
    return hidden !== "clipped" || !el.firstElementChild;
  }

  /** Writes the controls of a hidden element that shows on hover or focus, and says whether it has any. */
  private latent(el: HTMLElement, hidden: string, outer: Scope): boolean {
    const controls = outer.clippedBy || outer.invisible ? [] : latentControls(el, hidden);
    for (const control of controls) this.control(control, roleOf(control), outer);
    return controls.length > 0;
  }

  private scopeOf(
    el: HTMLElement,
    style: CSSStyleDeclaration,
    outer: Scope,
    hidden: Concealment | undefined,
    inline: boolean,
  ): Scope {
    let scope = outer;
    const cursor = style.cursor;
    if (cursor !== outer.cursor || outer.listed) scope = { ...scope, cursor, listed: false };
    if (hidden) return { ...scope, clippedBy: style.position };
    if (outer.clippedBy) {
      const escapes =
        style.position === "fixed" || (style.position === "absolute" && el.offsetParent === document.body);
      if (escapes && outer.clippedBy !== "fixed") scope = { ...scope, clippedBy: undefined };
    }
    if (el === this.seeking?.pane) return { ...scope, scrolls: true };
    const pinned = this.seeking && scope.scrolls && !inline && /fixed|sticky/.test(style.position);
    return pinned ? { ...scope, scrolls: false } : scope;
  }

  private isPopup(el: HTMLElement): boolean {
    if (el === this.cover || is(el, "dialog") || el.hasAttribute("popover")) return true;
    const role = el.getAttribute("role");
    if (role === "dialog" || role === "alertdialog") return true;
    if (role !== "menu" && role !== "listbox") return false;
    return lineage(el)
      .slice(0, 3)
      .some((at) => /absolute|fixed/.test(getComputedStyle(at).position));
  }

  private content(el: HTMLElement, style: CSSStyleDeclaration, scope: Scope, outer: Scope, inline: boolean): void {
    const role = scope.clippedBy ? "" : roleOf(el);
    if (scope.clippedBy) this.children(el, style, scope);
    else if (isFrame(el)) this.frame(el, style, scope);
    else if (role === "listbox") this.listbox(el, style, scope);
    else if (role === "option" && scope.options && ++scope.options.seen > LISTED_OPTIONS) return;
    else if (!role && is(el, "label") && el.control) this.label(el, el.control, style, scope);
    else {
      const kind = role ? "item" : guess(el, startsPointing(scope.cursor, outer.cursor), outer.listed === true);
      if (!role && !inline && isPane(el, style) && style.visibility === "visible") {
        this.out.add(` ${written(this.described(el, "pane", ""))} scrollable `);
        if (!scope.row) this.out.endLine();
      } else if (kind === "item" && style.visibility === "visible") {
        const more = !this.shown.has(el) && this.controlWithin(el, role, scope);
        if (!more) {
          this.echo = undefined;
          return;
        }
      }
      const inner = kind === "list" ? { ...scope, listed: true } : scope;
      if (!inline && this.tables.isRow(el)) this.row(el, style, inner);
      else this.children(el, style, inner);
    }
  }

  /** Writes a control, and says whether its content holds more than its name tells. */
  private controlWithin(el: HTMLElement, role: string, scope: Scope): boolean {
    const { name } = this.control(el, role, scope);
    if (el.matches("input,select,textarea") || (VALUED.has(role) && el.isContentEditable)) return false;
    if (!el.firstElementChild && !name.endsWith("…") && !el.hasAttribute("aria-label")) return false;
    this.echo = name;
    if (!role && !isReleased() && this.tables.isRow(el)) return true;
    if (holdsControls(el)) return !wrapsItsDouble(el);
    if (VALUED.has(role)) return false;
    if (
      !role ||
      name.endsWith("…") ||
      el.querySelector("h1,h2,h3,h4,h5,h6") ||
      el.matches("[aria-label],[aria-labelledby]")
    ) {
      const text = fold(isReleased() ? textOf(el) : wordsOf(el, { spoken: false }));
      return text.length > 1 && !fold(name).includes(text);
    }
    return false;
  }

  private described(el: HTMLElement, generic: string, role: string): Control {
    if (this.describe) return this.describe(el, generic, role);
    if (isReleased()) return { ...asToday(() => controlOf(el, generic, role)), name: releasedName(el, role) };
    const control = controlOf(el, generic, role);
    if (!this.shown.has(el)) this.seen.note(el, control.handle);
    return control;
  }

  private control(el: HTMLElement, role: string, scope: Scope): Control {
    const control = this.described(el, "clickable", role);
    if (this.shown.has(el)) return control;
    const field = VALUED.has(role) || TOGGLES.has(role);
    if (field) {
      this.shown.add(el);
      if (!scope.row) this.out.retract(control.name);
    }
    this.seek(el, scope);
    this.out.add(` ${written(control)}${stateOf(el, control)} `);
    if (!scope.row && (field || role === "button")) this.out.endLine();
    return control;
  }

  /** A label's text is its field's name, so it is not written twice. A hidden field is written where its label is. */
  private label(el: HTMLLabelElement, field: HTMLElement, style: CSSStyleDeclaration, scope: Scope): void {
    const role = roleOf(field);
    const standsIn = (TOGGLES.has(role) || role === "file") && style.visibility === "visible" && !isVisible(field);
    if (standsIn) this.control(field, role, scope);
    const named = !field.matches("[aria-label],[aria-labelledby]") && labelsOf(field).length === 1;
    const mute = named && (standsIn || isVisible(field)) && textOf(el).length <= NAME_LIMIT;
    this.children(el, style, mute ? { ...scope, mute } : scope);
  }

  private listbox(el: HTMLElement, style: CSSStyleDeclaration, scope: Scope): void {
    if (style.visibility === "visible" && el.firstElementChild && !scope.popup) this.control(el, "listbox", scope);
    const options = { seen: 0 };
    this.children(el, style, { ...scope, options });
    if (options.seen > LISTED_OPTIONS)
      this.out.add(` (${options.seen - LISTED_OPTIONS} more options; use select_option)`);
  }

  private row(el: HTMLElement, style: CSSStyleDeclaration, scope: Scope): void {
    const inner = { ...scope, row: true };
    for (const slot of this.tables.slotsOf(el)) {
      const from = this.out.position;
      if (typeof slot === "string") this.out.add(slot);
      else {
        if (slot === el) this.children(el, style, inner);
        else this.visit(slot, inner);
        this.out.add(this.tables.afterCell(slot, this.out.isBlankSince(from)));
      }
      this.out.add(" | ");
      if (!isReleased()) this.echo = undefined; // a row's name stands for its first cell alone
    }
  }

  private frame(el: HTMLIFrameElement, style: CSSStyleDeclaration, scope: Scope): void {
    if (style.visibility !== "visible" || el.clientWidth < 4 || el.clientHeight < 4) return;
    this.out.endLine();
    this.seek(el, scope);
    const { lines, frames } = this.out;
    frames.push({ line: lines.length, frameId: frameIdOf(el), popup: scope.popup === true, anchored: !this.seeking });
  }

  private children(el: HTMLElement, style: CSSStyleDeclaration, scope: Scope): void {
    const children = this.tables.inOrder(el, childrenOf(el));
    const root = children[0]?.parentNode;
    if (root && root !== el && root.nodeType === Node.DOCUMENT_FRAGMENT_NODE) observe(root as ShadowRoot);
    let shows = scope.mute || scope.clippedBy || is(el, "canvas") ? false : undefined;
    for (const child of children) {
      if (isElement(child)) this.visit(child, scope);
      else if (!isText(child) || shows === false) continue;
      else if (!/\S/.test(child.data))
        this.text(child.data, style, scope, el.localName === "pre" || el.localName === "code");
      else {
        shows ??= textShows(el, style, this.backdrops);
        if (!shows) continue;
        this.seek(child, scope);
        if (this.echo === undefined || squeeze(child.data) !== this.echo)
          this.text(asRead(child, el, style), style, scope, true);
        this.echo = undefined;
      }
    }
  }

  private text(text: string, style: CSSStyleDeclaration, scope: Scope, mayBreak: boolean): void {
    const breaks = mayBreak && !scope.row && text.includes("\n") && /^(pre|break)/.test(style.whiteSpace);
    for (const [i, line] of (breaks ? text.split("\n") : [text]).entries()) {
      if (i > 0) this.out.endLine();
      this.out.add(line);
    }
  }

  /** Notes the line of the first thing that has not been scrolled away. */
  private seek(node: Element | Text, scope: Scope): void {
    if (!this.seeking || !scope.scrolls) return;
    const box = isText(node) ? rangeOf(node).getBoundingClientRect() : node.getBoundingClientRect();
    if (box.bottom <= this.seeking.top) return;
    this.out.anchor = this.out.lines.length;
    this.seeking = undefined;
  }
}

/** A text as a person takes it in: an icon font's ligature is a picture, and a revealed password is still private. */
function asRead({ data }: Text, el: HTMLElement, style: CSSStyleDeclaration): string {
  if (revealsPassword(data, el)) return "(hidden)";
  const icon = isReleased() ? undefined : ligatureWords(data, style);
  return icon ? ` (${icon}) ` : readable(data);
}

const range = new Range();

function rangeOf(node: Text): Range {
  range.selectNodeContents(node);
  return range;
}

function read(): Reader {
  const reader = new Reader(isReleased() ? new Tables() : new Tables().noteWindowedLists());
  if (document.documentElement) reader.page(document.documentElement);
  reader.out.endLine();
  return reader;
}

/** One element as one line, with controls that get no handles. */
export function lineOf(el: HTMLElement, describe: Describe): string {
  const tables = new Tables();
  const reader = new Reader(tables, describe);
  reader.visit(el, { cursor: getComputedStyle(el.parentElement ?? el).cursor, row: true });
  reader.out.endLine();
  return reader.out.lines.join(" ") || tables.afterCell(el, true);
}

onGone((handle) => seekTwin(handle, () => read().seen));

export function snapshot({ watch, hear, released }: SnapshotOptions = {}): Snapshot {
  const { out, seen } = released ? asReleased(read) : read();
  if (!released) keepTwins(seen);
  if (watch) keepWatch();
  const { lines, anchor, popups, frames } = out;
  const isPdf = document.contentType === "application/pdf";
  const since = { passed: passedMessages(), redraws: redrawCount(), heard: hear ? heardMessages() : undefined };
  return { url: location.href, title: document.title, isPdf, lines, anchor, popups, frames, ...since };
}
