// Collects a reading's lines.
import { squeeze } from "../../shared/markup";

export interface Outline {
  lines: string[];
  /** The first line on screen. */
  anchor: number;
  /** The ranges of lines, end excluded, that are open dialogs and menus. */
  popups: [number, number][];
  /** Child frames, each to be read before a line. One without an id has not been met yet. */
  frames: { line: number; frameId?: number; popup: boolean; anchored: boolean }[];
}

export class OutlineWriter implements Outline {
  lines: string[] = [];
  anchor = 0;
  popups: Outline["popups"] = [];
  frames: Outline["frames"] = [];
  /** Begins the next line that has any text, as a heading's hashes do. */
  prefix = "";
  private line = "";

  add(text: string): void {
    this.line += text;
  }

  /** Grows with whatever is added. */
  get position(): number {
    return this.line.length;
  }

  isBlankSince(position: number): boolean {
    return !/\S/.test(this.line.slice(position));
  }

  /** Takes back text that is about to be repeated as a field's name. */
  retract(name: string): void {
    if (this.line.length < 200 && squeeze(this.line) === name) this.line = "";
  }

  endLine(): void {
    if (this.line === "") return;
    let line = squeeze(this.line);
    this.line = "";
    if (line.endsWith("|")) line = line.replace(/[ |]+$/, "");
    if (line === "") return;
    this.lines.push(this.prefix + line);
    this.prefix = "";
  }
}
