// What a control shares with its twin alone: itself, and all that its row, or its piece of the page, says.
import { squeeze } from "../../shared/markup";
import { type Context, memoised, type Redrawn } from "./redrawn";
import type { Box, Sighting } from "./sightings";

const KEYS = /^(id|name|href|src|alt|aria-label|action|formaction|onclick|data-(.*-)?(id|uid|key|pk|value|url|href))$/;
/** What React makes up for each element that it mounts. */
const MADE_UP = /(:r\w+:|«r\w+»|_r_\w+_)/g;

/** A field that was thrown away still holds what was last typed into it. */
function marksOf(el: Element): string {
  const names = el.getAttributeNames().filter((name) => KEYS.test(name));
  const marks = names.map((name) => `${name}=${el.getAttribute(name)?.replace(MADE_UP, "")}`);
  return [...marks, el.matches("input,select,textarea,button") ? (el as HTMLInputElement).value : ""].join(" ");
}

export class TwinKeys {
  constructor(
    private readonly page: Redrawn,
    /** A number for a long text, which every control in a piece would otherwise carry in its key. */
    private readonly idOf: (text: string) => number,
  ) {}

  /**
   * The markup's own text does not depend on where the pointer is. It is taken while it still holds what was read,
   * which that of a box that the page has kept, or has changed since, may not.
   */
  private readonly contentOf = memoised((box) => {
    const prose = this.page.proseIn(box);
    const markup = box.el.textContent;
    const words = prose.match(/[\p{L}\p{N}]+/gu) ?? [];
    const holds = this.page.isDrawn(box.el) && words.every((word) => markup.includes(word));
    // Listeners come and go, and with them the controls that have no role.
    const controls = this.page.sightingsIn(box).flatMap(({ el, handle }) => {
      const control = this.page.controls.get(handle);
      return holds && control?.role === "clickable" ? [] : [`${control?.name} ${marksOf(el)}`];
    });
    const pictures = holds ? [...box.el.querySelectorAll("img,[aria-label]")].map(marksOf) : [];
    return this.idOf([marksOf(box.el), squeeze(holds ? markup : prose), ...controls, ...pictures].join("\n"));
  });

  private readonly leadOf = memoised((row) => {
    const cells = this.page.proseIn(row).split(/[|\n]/);
    return cells.find((cell) => /\p{L}{3}/u.test(cell))?.trim() ?? "";
  });

  /** Stands for a list's rows, provided that each begins in its own way. */
  private readonly rowsOf = memoised((list) => {
    const leads = this.page.boxesIn(list).map(this.leadOf);
    return leads.length > 1 && new Set(leads).size === leads.length ? this.idOf(leads.sort().join("\n")) : undefined;
  });

  /** "Wake Cellar" says itself which row it is for. So the rest of its row may change, while the list has the same rows. */
  private namedRow(row: Box, name: string): string | undefined {
    const lead = this.leadOf(row);
    const rows = lead && name !== lead && name.includes(lead) && row.outer ? this.rowsOf(row.outer) : undefined;
    return rows === undefined ? undefined : `${marksOf(row.el)} ${rows}`;
  }

  private keyOf({ el, handle }: Sighting, { box, isRow, titles }: Context, byName: boolean): string | undefined {
    const { role, name = "" } = this.page.controls.get(handle) ?? {};
    const content = byName ? (isRow ? this.namedRow(box, name) : undefined) : this.contentOf(box);
    return content === undefined ? undefined : [titles, role, name, marksOf(el), content].join("\n");
  }

  /** The controls that are alone with their key. Namesakes in one row are told apart by their order. */
  unique(wanted: (sighting: Sighting) => boolean, byName: boolean): Map<string, Sighting> {
    const found = new Map<string, Sighting | undefined>();
    const earlier = new Map<Box, Map<string, number>>();
    for (const sighting of this.page.seen.controls.filter(wanted)) {
      const context = this.page.contextOf(sighting);
      const shared = context && this.keyOf(sighting, context, byName);
      if (!context || shared === undefined) continue;
      const counts = earlier.get(context.box) ?? new Map<string, number>();
      const place = counts.get(shared) ?? 0;
      earlier.set(context.box, counts.set(shared, place + 1));
      // Outside a row, namesakes may be those of items that have no box of their own.
      const key = context.isRow ? `${place} ${shared}` : shared;
      found.set(key, found.has(key) ? undefined : sighting);
    }
    return new Map([...found].flatMap(([key, sighting]) => (sighting ? [[key, sighting]] : [])));
  }
}
