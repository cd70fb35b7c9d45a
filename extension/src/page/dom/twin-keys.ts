// What a control shares with its twin alone: itself, and all that its row, or its piece of the page, says.
import { CONTROLS, type Control, controlsIn, type Handle, MARKS } from "../../shared/markup";
import type { Box, Sighting, Sightings } from "./sightings";

const ROWS = "tr,li,article,[role=row],[role=listitem],[role=option],[role=treeitem]";
/** A second one of these is about something else, however alike it is. */
const PASSING = "dialog,[role$=dialog],[role=menu],[role=alert],[role=status]";
/** Controls whose names say which item they are. */
const TELLING = "a[href]:not([href='#'],[href^=javascript]),[role=option],[role=treeitem],label input,[role=checkbox]";
const KEYS = /^(id|name|href|action|formaction|onclick|data-(.*-)?(id|uid|key|pk|value|url|href))$/;
/** What React makes up for each element that it mounts. */
const MADE_UP = /(:r\w+:|«r\w+»|_r_\w+_)/g;
const STATES = / (mixed|pressed|checked|selected|current|expanded|collapsed|disabled|required|invalid)\b/.source;
const WHOLE_CONTROLS = new RegExp(`${CONTROLS.source}(?: = (?:"[^"]*"|\\(hidden\\)))?(?:${STATES})*`, "g");

function keysOf(el: HTMLElement): string {
  const names = el.getAttributeNames().filter((name) => KEYS.test(name));
  return names.map((name) => `${name}=${el.getAttribute(name)?.replace(MADE_UP, "")}`).join(" ");
}

/** One reading's side of the comparison. `isDrawn` says that an element is in this reading alone. */
export class TwinKeys {
  private readonly inner: Map<Box | undefined, Box[]>;
  private readonly controls = new Map<Handle, Control>();
  private readonly headings: string[] = [];
  private readonly texts = new Map<Box, string>();
  private readonly items = new Map<Box, boolean>();
  private readonly lists = new Map<Box | undefined, string | undefined>();
  private readonly shapes = new Map<Box, string>();

  constructor(
    private readonly seen: Sightings,
    private readonly isDrawn: (el: HTMLElement) => boolean,
    /** A number for a long text, which every control in a piece would otherwise carry in its key. */
    private readonly idOf: (text: string) => number,
  ) {
    this.inner = Map.groupBy(seen.boxes, (box) => box.outer);
    for (const line of seen.lines) {
      for (const control of controlsIn(line)) this.controls.set(control.handle, control);
      const heading = /^#+ /.test(line) ? line.replace(MARKS, "").replace(/\(\d+\)/g, "") : undefined;
      this.headings.push(heading ?? this.headings.at(-1) ?? "");
    }
  }

  private controlsIn(box: Box): Sighting[] {
    return this.seen.controls.slice(box.first, box.end);
  }

  /** Values come from the fields, since one that was thrown away still holds what was last typed into it. */
  private textOf(box: Box): string {
    let text = this.texts.get(box);
    if (text === undefined) {
      const lines = this.seen.lines.slice(box.from, box.to).join("\n").replace(WHOLE_CONTROLS, '$2 "$3"');
      const own = this.controlsIn(box).map(({ el }) => {
        return `${keysOf(el)} ${el.matches("input,select,textarea,button") ? (el as HTMLInputElement).value : ""}`;
      });
      text = [keysOf(box.el), lines, ...own].join("\n");
      this.texts.set(box, text);
    }
    return text;
  }

  private shapeOf(box: Box): string {
    let shape = this.shapes.get(box);
    if (shape === undefined) {
      const roles = this.controlsIn(box).map(({ handle }) => this.controls.get(handle)?.role);
      shape = `${box.el.localName} ${box.el.classList[0]} ${roles}`;
      this.shapes.set(box, shape);
    }
    return shape;
  }

  /** Buttons and fields are called the same whatever they are for, so it takes other words to tell. */
  private tells(box: Box): boolean {
    const prose = this.seen.lines.slice(box.from, box.to).join(" ").replace(WHOLE_CONTROLS, "");
    const isTelling = ({ el }: Sighting) => el.matches(TELLING) || (el === box.el && el.matches("tr,[role=row]"));
    return box.to > box.from && (/[\p{L}\p{N}]/u.test(prose) || this.controlsIn(box).some(isTelling));
  }

  private isItem(box: Box): boolean {
    let item = this.items.get(box);
    if (item === undefined) {
      const alike = (other: Box) => other !== box && this.shapeOf(other) === this.shapeOf(box);
      item = (box.el.matches(ROWS) || (this.inner.get(box.outer)?.some(alike) ?? false)) && this.tells(box);
      this.items.set(box, item);
    }
    return item;
  }

  /** Equal for twins. Undefined for a control that can have none. */
  keyOf({ el, handle, box }: Sighting, index: number): string | undefined {
    const around: Box[] = [];
    for (let at = box; at; at = at.outer) around.push(at);
    const drawn = around.filter((at) => this.isDrawn(at.el));
    if (el.matches(PASSING) || drawn.some((at) => at.el.matches(PASSING))) return undefined;
    const piece = drawn.at(-1) ?? box;
    // The outermost, since a row's actions may be a list of their own. It may not hold the piece and more.
    const items = around.filter((at) => this.isItem(at));
    const row = items.find((at) => at.el.matches("tr,[role=row]")) ?? this.widest(items);
    const context =
      row ?? around.slice(Math.max(around.indexOf(piece as Box), 0)).find((at) => this.tells(at)) ?? piece;
    if (!context || !piece) return undefined;
    const isTitled = row?.outer !== undefined && piece.from < row.outer.from;
    const title = isTitled ? this.seen.lines[piece.from]?.replace(WHOLE_CONTROLS, "").replace(/\d+/g, "") : "";
    const heading = this.headings[context.from - 1] ?? "";
    const { role, name = "" } = this.controls.get(handle) ?? {};
    const content = (row && this.namedAfter(row, name)) ?? this.textOf(context);
    return [heading, title, index - context.first, role, name, keysOf(el), this.idOf(content)].join("\n");
  }

  private leadOf(row: Box): string {
    return (
      (this.seen.lines[row.from] ?? "")
        .replace(WHOLE_CONTROLS, "")
        .split("|")
        .find((cell) => /\p{L}{3}/u.test(cell))
        ?.trim() ?? ""
    );
  }

  /**
   * "Wake Cellar" says itself which row it is for. So the rest of its row may change, as long as the list has the same
   * rows, each with another beginning.
   */
  private namedAfter(row: Box, name: string): string | undefined {
    const lead = this.leadOf(row);
    if (!lead || name === lead || !name.includes(lead)) return undefined;
    if (!this.lists.has(row.outer)) {
      const leads = (this.inner.get(row.outer) ?? []).map((other) => this.leadOf(other));
      this.lists.set(
        row.outer,
        leads.length > 1 && new Set(leads).size === leads.length ? leads.join("\n") : undefined,
      );
    }
    const list = this.lists.get(row.outer);
    return list && `${keysOf(row.el)} ${this.idOf(list)}`;
  }

  /** Of items within items, the widest that was drawn anew, since the inner ones may be alike in every outer one. */
  private widest(items: Box[]): Box | undefined {
    return items.findLast((at) => this.isDrawn(at.el)) ?? items[0];
  }

  /** The controls that are alone with their key. */
  unique(wanted: (sighting: Sighting) => boolean): Map<string, Sighting> {
    const found = new Map<string, Sighting | undefined>();
    for (const [index, sighting] of this.seen.controls.entries()) {
      const key = wanted(sighting) ? this.keyOf(sighting, index) : undefined;
      if (key !== undefined) found.set(key, found.has(key) ? undefined : sighting);
    }
    return new Map([...found].flatMap(([key, sighting]) => (sighting ? [[key, sighting]] : [])));
  }
}
