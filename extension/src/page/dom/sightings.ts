// Where a reading met its controls, which is what tells later whether a page has only drawn the same things anew.
import type { Handle } from "../../shared/markup";

/** A block of the page, with its lines in the reading. */
export interface Box {
  el: HTMLElement;
  outer?: Box;
  from: number;
  /** Excluded. */
  to: number;
  /** The range of the sightings in it. */
  first: number;
  end: number;
}

export interface Sighting {
  el: HTMLElement;
  handle: Handle;
  box?: Box;
}

export class Sightings {
  readonly controls: Sighting[] = [];
  readonly boxes: Box[] = [];
  private box?: Box;

  constructor(
    readonly lines: string[],
    readonly url: string,
  ) {}

  enter(el: HTMLElement): void {
    const { length } = this.controls;
    this.box = { el, outer: this.box, from: this.lines.length, to: this.lines.length, first: length, end: length };
  }

  leave(): void {
    const { box } = this;
    if (!box) return;
    box.to = this.lines.length;
    box.end = this.controls.length;
    if (box.end > box.first) this.boxes.push(box);
    this.box = box.outer;
  }

  note(el: HTMLElement, handle: Handle): void {
    this.controls.push({ el, handle, box: this.box });
  }
}
