// A frame's text as a person reads it, with the structure that ties a label to its value.
import type { Block, Stamp } from "../../gen/link/types.gen";
import { readable, squeeze } from "../../shared/markup";
import { childrenOf, is, isElement, isText } from "../dom/dom";
import { FIELDS, isDisabled, roleOf, TOGGLES } from "../dom/roles";
import { UNREAD } from "../dom/text";
import { type Backdrops, concealment, isVisible, textShows } from "../dom/visibility";
import { fieldText, namesItsField } from "./field-text";

const LEAD_LIMIT = 100;
const MAX_SPAN = 50;
const FOOTER = "footer,[role=contentinfo],#footer,.footer";
const PRESSED = "a[href],button,[role=button],[role=link],[role=tab],[role=menuitem]";
const COLUMN_HEADER = "th:not([scope=row]),thead td,[role=columnheader]";

/** What an element inherits from those around it. */
type Scope = Pick<Block, "heading" | "term" | "footer" | "control"> & {
  cell?: boolean;
  /** The text here is written with the field that it names. */
  mute?: boolean;
};

class Writer {
  readonly blocks: Block[] = [];
  private readonly backdrops: Backdrops = new Map();
  private text = "";
  private lead = "";
  private stamps: Stamp[] = [];
  private scope: Scope = {};
  private prose = false;

  visit(el: HTMLElement, outer: Scope): void {
    if (UNREAD.has(el.localName)) return;
    const style = getComputedStyle(el);
    if (concealment(el, style)) return;
    const scope = scopeOf(el, outer);
    const role = roleOf(el);
    const field = el.matches(FIELDS) ? role !== "button" : TOGGLES.has(role) || role === "slider";
    const inline = /^(inline|contents|ruby)/.test(style.display) && !is(el, "br") && !field;
    const gap = () => {
      if (!inline && !outer.cell) this.endBlock();
      else if (style.display !== "inline" || !inline) this.text += " ";
    };
    gap();
    const first = this.blocks.length;
    const from = this.text.length;
    if (field) this.add(style.visibility === "visible" ? fieldText(el, role, outer.cell) : "", scope);
    else if (!outer.cell && isDataRow(el)) this.row(el, scope);
    else this.children(el, style, scope);
    if (inline && this.blocks.length === first) this.noteLead(from, scope);
    if (this.blocks.length === first) this.annotate(el, role, squeeze(this.text.slice(from)), scope);
    gap();
    group(this.blocks, first, is(el, "dl"));
  }

  endBlock(more: Partial<Block> = {}): void {
    const text = squeeze(this.text);
    const { heading, term, footer } = this.scope;
    const stamps = this.stamps.length > 0 ? this.stamps : undefined;
    const lead = this.lead && this.lead !== text && !more.cells ? this.lead : undefined;
    const control = !this.prose || undefined;
    if (text) this.blocks.push({ text, lead, heading, term, footer, control, stamps, ...more });
    this.lead = "";
    this.text = "";
    this.stamps = [];
    this.prose = false;
  }

  private add(text: string, scope: Scope): void {
    this.text += readable(text);
    if (/\S/.test(text)) this.scope = scope;
    this.prose ||= !scope.control && /[\p{L}\p{N}]/u.test(text);
  }

  private noteLead(from: number, scope: Scope): void {
    if (!this.lead && !scope.control && this.text.length <= LEAD_LIMIT && !this.text.slice(0, from).trim())
      this.lead = squeeze(this.text);
  }

  /** Adds what the markup says of the text that an element has just shown. */
  private annotate(el: HTMLElement, role: string, shown: string, scope: Scope): void {
    const at = new Date(el.getAttribute("datetime") ?? Number.NaN);
    const year = at.getUTCFullYear();
    if (shown && year > 0 && year <= 9999 && !el.matches("ins,del"))
      this.stamps.push({ text: shown, at: at.toISOString() });
    if (role !== "button" && role !== "link") return;
    if (!shown && isVisible(el)) this.add(` ${el.ariaLabel ?? (is(el, "input") ? el.value : "")} `, scope);
    if (isDisabled(el)) this.add(" ⊘ ", scope);
  }

  private children(el: HTMLElement, style: CSSStyleDeclaration, scope: Scope): void {
    const breaks = !scope.cell && /^(pre|break)/.test(style.whiteSpace);
    let shows: boolean | undefined;
    for (const child of childrenOf(el)) {
      if (isElement(child)) this.visit(child, scope);
      if (!isText(child)) continue;
      shows ??= !scope.mute && textShows(el, style, this.backdrops) && !el.matches("canvas,iframe");
      if (!shows) continue;
      for (const [i, line] of (breaks ? child.data.split("\n") : [child.data]).entries()) {
        if (i > 0) this.endBlock();
        this.add(line, scope);
      }
    }
  }

  private row(el: HTMLElement, scope: Scope): void {
    const shown = childrenOf(el)
      .filter(isElement)
      .filter((cell) => cell.checkVisibility());
    const cells = shown.flatMap((cell) => {
      this.text = "";
      this.visit(cell, { ...scope, cell: true });
      const spanned = Math.min((cell as HTMLTableCellElement).colSpan ?? 1, MAX_SPAN) - 1;
      return [squeeze(this.text), ...Array<string>(spanned).fill("")];
    });
    this.text = cells.filter(Boolean).join(" | ");
    const unmarked = (el as HTMLTableRowElement).rowIndex === 0 && cells.length > 2 && !/[\d:]/.test(this.text);
    const header = unmarked || shown.every((cell) => cell.matches(COLUMN_HEADER) || !cell.textContent.trim());
    this.endBlock({ cells, header: header || undefined });
  }
}

function scopeOf(el: HTMLElement, outer: Scope): Scope {
  const level = /^h([1-6])$/.exec(el.localName)?.[1] ?? (el.role === "heading" ? (el.ariaLevel ?? "2") : "");
  return {
    cell: outer.cell,
    mute: outer.mute || namesItsField(el),
    heading: outer.cell ? undefined : Math.trunc(Number(level)) || outer.heading,
    term: outer.term || is(el, "dt") || undefined,
    footer: outer.footer || el.matches(FOOTER) || undefined,
    control: outer.control || el.matches(PRESSED),
  };
}

/** A row that holds a table, a heading or paragraphs of text is layout. */
function isDataRow(el: HTMLElement): boolean {
  const row = is(el, "tr") || el.role === "row";
  return row && !el.querySelector("table,h1,h2") && squeeze(el.textContent).length <= 1500;
}

/** Tells the blocks of an element how many neighbours they have in it, unless a smaller element has done so. */
function group(blocks: Block[], first: number, isList: boolean): void {
  const count = blocks.length - first;
  if (count < 2) return;
  for (const [i, block] of blocks.slice(first).entries()) {
    if (block.before !== undefined) continue;
    block.before = i;
    block.after = count - i - 1;
    if (!isList || !block.term) continue;
    let end = first + i + 1;
    while (blocks[end] && !blocks[end]?.term) end++;
    block.after = end - first - i - 1;
  }
}

export function blocksIn(root: HTMLElement): Block[] {
  const writer = new Writer();
  writer.visit(root, {});
  writer.endBlock();
  return writer.blocks;
}
