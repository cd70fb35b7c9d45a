// Goes through a windowed list from its first row to its last, and reads each row once.
import { nextFrame } from "../dom/activity";
import { MAX_ROWS } from "../table/found";
import { cellsOf } from "../table/layout";
import { pinnedWidth, senseOf } from "./columns";
import { type Circumstances, drawn, isPlaceholder, isWhole, LOADING_MS, shownPart } from "./drawing";
import type { Band, Drawing, WindowedList } from "./list";
import { moveTo, offsetOf, scrollsItself, viewOf } from "./move";

const MAX_STEPS_BACK = 3;

export interface Reading<T> {
  /** Gives a value for each of the rows. */
  read(bands: Band[]): T[];
  /** Adds the columns that have come into view to those of the same row. */
  join(earlier: T, later: T): T;
  /** How long a list that does not say its length is given, at its end, to grow. */
  patience: number;
  /** How often it may. */
  loads: number;
}

/** `whole` says that no row was passed over, and that the end was reached. */
export interface Walked<T> {
  values: T[];
  whole: boolean;
}

export class Walk<T> {
  /** How much has been added above the rows that were there. */
  addedAbove = 0;
  private readonly values: T[] = [];
  private below: T[] = [];
  /** The last rows with any text, by which the next view is joined on. */
  private tail: Band[] = [];
  private whole = true;
  private loads = 0;

  constructor(
    private readonly list: WindowedList,
    private readonly reading: Reading<T>,
    private readonly now: Circumstances,
  ) {}

  async run(): Promise<Walked<T>> {
    const { pane, hidesRows } = this.list;
    let drawing = hidesRows ? await this.toStart() : await this.show(offsetOf(pane));
    await this.take(drawing, 0, true);
    let moved = false;
    while (hidesRows && !this.now.stopped && this.values.length <= MAX_ROWS) {
      const from = offsetOf(pane);
      const count = this.values.length;
      if (!this.isPastArea()) drawing = await this.advance(from, drawing);
      moved ||= offsetOf(pane) > from || this.isPastArea();
      if (offsetOf(pane) > from || this.values.length > count) continue;
      if (this.values.length !== this.list.total && (await this.grows())) continue;
      const blank = shownPart(this.list).top - (drawing.moving.at(-1)?.bottom ?? Number.NEGATIVE_INFINITY);
      return this.walked(moved && blank < 0);
    }
    return this.walked(!hidesRows);
  }

  private walked(ended: boolean): Walked<T> {
    return { values: [...this.values, ...this.below], whole: ended && this.whole && !this.now.stopped };
  }

  private isPastArea(): boolean {
    const { area, pane } = this.list;
    return area !== pane && scrollsItself(pane, false) && area.getBoundingClientRect().bottom <= viewOf(pane).bottom;
  }

  private async show(offset: number): Promise<Drawing> {
    const { pane, across } = this.list;
    if (across) await moveTo(across, true, 0);
    await moveTo(pane, false, offset);
    return drawn(this.list, this.now);
  }

  /** A list such as a chat adds earlier rows when its top is reached. */
  private async toStart(): Promise<Drawing> {
    const { area, pane } = this.list;
    for (;;) {
      const [from, height] = [offsetOf(pane), pane.scrollHeight];
      const inner = from + area.getBoundingClientRect().top - viewOf(pane).top;
      const start = area !== pane ? inner : scrollsItself(pane, false) ? -height : -pane.clientHeight;
      const drawing = await this.show(start);
      const isFirst = /^[12]$/.test(drawing.moving[0]?.number ?? "") && this.list.total !== undefined;
      if (from <= Math.max(start, 0) || isFirst || !(await this.grows(height))) return drawing;
      if (offsetOf(pane) > Math.max(start, 0)) this.addedAbove += pane.scrollHeight - height;
    }
  }

  private async grows(height = this.list.pane.scrollHeight): Promise<boolean> {
    const began = performance.now();
    const hasGrown = () => this.list.pane.scrollHeight > height + 4;
    const waits = () => performance.now() - began < (this.now.loading ? LOADING_MS : this.reading.patience);
    while (!hasGrown() && waits() && !this.now.stopped) await nextFrame();
    const goesOn = hasGrown() && ++this.loads <= this.reading.loads && !this.now.stopped;
    if (!goesOn && (hasGrown() || this.now.loading)) this.whole = false;
    return goesOn;
  }

  /** Brings the last row that was read near the top, and less far if it is then no longer drawn. */
  private async advance(from: number, { moving }: Drawing): Promise<Drawing> {
    const view = viewOf(this.list.pane);
    const last = this.tail.at(-1);
    const spare = last?.number ? Math.min(view.top - (moving[0]?.top ?? view.top), view.height) : 0;
    let step = Math.max((last?.y ?? 0) - from - view.height / 8 + Math.max(spare, 0), view.height / 2);
    // After a long jump a list may only guess which rows belong there, which goes unnoticed among equal ones.
    if (!last?.number && last?.text === this.tail.at(-2)?.text) step = Math.min(step, view.height * 0.9);
    for (let tries = 0; ; tries++) {
      const drawing = await this.show(from + step);
      const next = this.afterTail(drawing);
      if (next === undefined && tries < MAX_STEPS_BACK && this.whole && !this.now.stopped) {
        step /= 2;
        continue;
      }
      if (next === undefined) this.whole = false;
      const beyond = drawing.moving.findIndex(({ y }) => y > (last?.y ?? 0));
      await this.take(drawing, next ?? (beyond < 0 ? drawing.moving.length : beyond), false);
      return drawing;
    }
  }

  /**
   * Where the rows that have not been read begin. Texts alone cannot tell, since rows may read the same, nor can
   * places, since a list corrects the heights that it had guessed.
   */
  private afterTail({ moving }: Drawing): number | undefined {
    const [last, before] = this.tail.toReversed();
    if (!last) return 0;
    const texts = moving.filter(({ text }) => text);
    const off = (band: Band) => Math.abs(band.y - last.y);
    const isThere = (band: Band) => off(band) < (last.bottom - last.top) / 2;
    const same = texts.filter(
      ({ text, number }, i) =>
        number === last.number && text === last.text && (!before || i === 0 || texts[i - 1]?.text === before.text),
    );
    const isSure = same.length === 1 && (last.number !== "" || (same[0] !== texts[0] && before?.text !== last.text));
    const anchor = same.find(isThere) ?? (isSure ? same[0] : moving.find(isThere));
    if (anchor) return moving.indexOf(anchor) + 1;
    const adjoins = moving.findIndex(({ y }) => Math.abs(y - last.y - (last.bottom - last.top)) < 2);
    return adjoins < 0 ? undefined : adjoins;
  }

  /** Below the view, leaves out an unfinished row, and one apart from the others that is kept for its focus. */
  private fresh({ moving, pitch }: Drawing, from: number): Band[] {
    const { bottom } = shownPart(this.list);
    const isApart = (band: Band, i: number) =>
      i >= from &&
      band.top > bottom &&
      (band.top - (moving[i - 1]?.bottom ?? band.top) > pitch * 0.9 || this.isUnfinished(band));
    const apart = this.list.hidesRows ? moving.findIndex(isApart) : -1;
    return moving.slice(from, apart < 0 ? undefined : apart);
  }

  private isUnfinished(band: Band): boolean {
    const isBelow = this.list.hidesRows && band.top > shownPart(this.list).bottom;
    return isBelow && (isPlaceholder(band) || !isWhole(this.list, band));
  }

  private async take(drawing: Drawing, from: number, withFixed: boolean): Promise<void> {
    const fresh = this.fresh(drawing, from);
    const fixed = withFixed ? drawing.fixed : [];
    const above = fixed.filter(({ top }) => top <= (fresh[1]?.top ?? Number.POSITIVE_INFINITY));
    const bands = [...above, ...fresh, ...fixed.slice(above.length)];
    const values = await this.readAcross(bands);
    const lost = fresh.findIndex((_, i) => values[above.length + i] === undefined);
    const read = lost < 0 ? fresh : fresh.slice(0, lost);
    if (read.some(isPlaceholder) || (this.list.table && read.filter(({ text }) => !text).length > 2))
      this.whole = false;
    const kept = (some: (T | undefined)[]) => some.filter((value) => value !== undefined);
    if (withFixed) this.below = kept(values.slice(above.length + fresh.length));
    const end = above.length + read.findLastIndex(({ text }) => text) + 1;
    this.values.push(...kept(values.slice(0, end)));
    this.tail = [...this.tail, ...read.filter(({ text }) => text)].slice(-2);
  }

  /** A row that is not drawn all the way has no value, and is read with the next view. */
  private async readAcross(bands: Band[]): Promise<(T | undefined)[]> {
    const { across } = this.list;
    let values: (T | undefined)[] = this.reading.read(bands);
    if (!across || bands.length === 0) return values;
    const pinned = Math.max(...bands.slice(0, 3).map(({ row }) => pinnedWidth(cellsOf(row))));
    const step = Math.max(across.clientWidth - pinned - 20, 100) * senseOf(across);
    while (!this.now.stopped) {
      const from = across.scrollLeft;
      await moveTo(across, true, from + step);
      if (Math.abs(across.scrollLeft - from) < 1) return values;
      const { fixed, moving } = await drawn(this.list, this.now);
      const isSame = (a: Band, b: Band) => (a.number ? a.number === b.number : Math.abs(a.y - b.y) < 3);
      const ready = [...fixed, ...moving.filter((band) => !this.isUnfinished(band))];
      const again = bands.map((band) => ready.find((other) => isSame(band, other)));
      const found = again.filter((band) => band !== undefined);
      const more = this.reading.read(found);
      values = values.map((value, i) => {
        const later = more[found.indexOf(again[i] as Band)];
        return value === undefined || later === undefined ? undefined : this.reading.join(value, later);
      });
    }
    return [];
  }
}
