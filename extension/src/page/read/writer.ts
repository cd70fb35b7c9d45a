// Writes a reading's controls and texts, so that no word is said twice.
import { type Control, fold, readable, squeeze, written } from "../../shared/markup";
import { controlOf } from "../dom/handles";
import { TOGGLES, VALUED } from "../dom/roles";
import { Sightings } from "../dom/sightings";
import { textOf } from "../dom/text";
import type { Tables } from "../table/reading";
import { holdsControls, wrapsItsDouble } from "./clickables";
import { ligatureWords } from "./icons";
import { wordsOf } from "./label-text";
import { OutlineWriter } from "./outline";
import { asToday, isReleased } from "./released";
import { releasedName } from "./released-names";
import type { Scope } from "./scope";
import { revealsPassword } from "./secrets";
import { stateOf } from "./states";
import { Viewpoint } from "./viewpoint";

export type Describe = (el: HTMLElement, generic: string, role: string) => Control;

/** A text as a person takes it in: an icon font's ligature is a picture, and a revealed password is still private. */
function asRead(data: string, el: HTMLElement, style: CSSStyleDeclaration): string {
  if (revealsPassword(data, el)) return "(hidden)";
  const icon = isReleased() ? undefined : ligatureWords(data, style);
  return icon ? ` (${icon}) ` : readable(data);
}

export class Writer {
  private readonly shown = new Set<Element>();
  /** The name of the control just written, which its first text need not repeat. */
  private echo?: string;

  readonly out = new OutlineWriter();
  readonly seen = new Sightings(this.out.lines, location.href.replace(/#$/, ""));
  readonly viewpoint = new Viewpoint(this.out);

  /** `describe` stands in for giving out handles. */
  constructor(
    private readonly tables: Tables,
    private readonly describe?: Describe,
  ) {}

  control(el: HTMLElement, role: string, scope: Scope): Control {
    const control = this.described(el, "clickable", role);
    if (this.shown.has(el)) return control;
    const field = VALUED.has(role) || TOGGLES.has(role);
    if (field) {
      this.shown.add(el);
      if (!scope.row) this.out.retract(control.name);
    }
    this.viewpoint.seek(el, scope);
    this.out.add(` ${written(control)}${stateOf(el, control)} `);
    if (!scope.row && (field || role === "button")) this.out.endLine();
    return control;
  }

  /** Writes a control, and says whether its content holds more than its name tells. */
  controlWithin(el: HTMLElement, role: string, scope: Scope): boolean {
    const name = this.shown.has(el) ? undefined : this.control(el, role, scope).name;
    const more = name !== undefined && this.holdsMore(el, role, name);
    this.echo = more ? name : undefined;
    return more;
  }

  pane(el: HTMLElement, scope: Scope): void {
    this.out.add(` ${written(this.described(el, "pane", ""))} scrollable `);
    if (!scope.row) this.out.endLine();
  }

  /** A text node of `el` that is more than white space. */
  words(data: string, el: HTMLElement, style: CSSStyleDeclaration, scope: Scope): void {
    if (this.echo === undefined || squeeze(data) !== this.echo) this.lines(asRead(data, el, style), style, scope);
    this.echo = undefined;
  }

  space(data: string, el: HTMLElement, style: CSSStyleDeclaration, scope: Scope): void {
    if (el.localName === "pre" || el.localName === "code") this.lines(data, style, scope);
    else if (data) this.out.add(" ");
  }

  endCell(): void {
    this.out.add(" | ");
    if (!isReleased()) this.echo = undefined; // a row's name stands for its first cell alone
  }

  private lines(text: string, style: CSSStyleDeclaration, scope: Scope): void {
    const breaks = !scope.row && text.includes("\n") && /^(pre|break)/.test(style.whiteSpace);
    for (const [i, line] of (breaks ? text.split("\n") : [text]).entries()) {
      if (i > 0) this.out.endLine();
      this.out.add(line);
    }
  }

  private described(el: HTMLElement, generic: string, role: string): Control {
    if (this.describe) return this.describe(el, generic, role);
    if (isReleased()) return { ...asToday(() => controlOf(el, generic, role)), name: releasedName(el, role) };
    const control = controlOf(el, generic, role);
    if (!this.shown.has(el)) this.seen.note(el, control.handle);
    return control;
  }

  private holdsMore(el: HTMLElement, role: string, name: string): boolean {
    const isCut = name.endsWith("…");
    if (!el.firstElementChild && !isCut && !el.hasAttribute("aria-label")) return false;
    if (el.matches("input,select,textarea") || (VALUED.has(role) && el.isContentEditable)) return false;
    if (!role && !isReleased() && this.tables.isRow(el)) return true;
    if (holdsControls(el)) return !wrapsItsDouble(el);
    if (VALUED.has(role)) return false;
    const mayDiffer =
      !role || isCut || el.querySelector("h1,h2,h3,h4,h5,h6") || el.matches("[aria-label],[aria-labelledby]");
    if (!mayDiffer) return false;
    const text = fold(isReleased() ? textOf(el) : wordsOf(el, { spoken: false }));
    return text.length > 1 && !fold(name).includes(text);
  }
}
