// Moves a slider or a spin button of the page's own making. What each key and the pointer do to it is learnt by trying.
import { listed, sameOption } from "../../page/act/option-words";
import { label, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { mouse, press } from "./input";
import { parseKey } from "./keys";
import { approach } from "./pointer";
import { type Field, shownIn } from "./typing";

/** More key presses than this are worth a faster way. */
const MANY_STEPS = 30;
const MAX_STEPS = 1000;
const MAX_WORDS = 100;
const PROBE_PIXELS = 24;
const DRAG_MOVES = 6;
const EPSILON = 1e-9;
const OPPOSITES: Record<string, string> = {
  ArrowUp: "ArrowDown",
  ArrowDown: "ArrowUp",
  ArrowLeft: "ArrowRight",
  ArrowRight: "ArrowLeft",
  PageUp: "PageDown",
  PageDown: "PageUp",
};

const NUMBER = /^[^\p{L}\d-]*(-?\d+(?:,\d{3})*(?:\.\d+)?|-?\.\d+)\s*\D{0,12}$/u;

const numberIn = (text: string): number => Number(NUMBER.exec(text.trim())?.[1]?.replaceAll(",", "") ?? Number.NaN);

class Stepper {
  now = Number.NaN;
  text = "";

  constructor(
    private readonly run: Run,
    private readonly field: Field,
  ) {}

  /** The number is the one that a reading shows, where that is not the position. */
  async read(settled = false): Promise<void> {
    const { frame, handle } = this.field;
    const shown = settled ? await shownIn(this.field) : await frame.call("readBack", handle);
    if (!shown) return;
    const [position = Number.NaN, written] = [shown.number, numberIn(shown.value)];
    const isRounded = Math.abs(written - position) < 1;
    this.text = shown.value;
    this.now = Number.isNaN(written) || isRounded ? position : written;
  }

  /** Returns how far the key has moved it. */
  async press(key: string): Promise<number> {
    const [before, text] = [this.now, this.text];
    await press(this.run, this.field.frame, parseKey(key));
    await this.read();
    if (this.text === text) await this.read(true);
    return this.now - before;
  }

  /** Presses the first of the keys that leads towards a number, while that brings it nearer. Returns the key's step. */
  async walk(wanted: number, keys: string[], limit: number): Promise<number> {
    let stride = 0;
    let undone = false;
    for (let steps = 0; keys[0] && steps < MAX_STEPS && this.run.allow(1) > 0; steps++) {
      const left = wanted - this.now;
      if (Math.abs(left) <= Math.max(stride / 2, EPSILON) || (stride && Math.abs(left) / stride > limit)) break;
      const moved = await this.press(keys[0]);
      if (moved * left > 0) stride = Math.abs(moved);
      else if (stride) break;
      else {
        const opposite = OPPOSITES[keys.shift() ?? ""];
        if (moved !== 0 && opposite && !undone) keys.unshift(opposite);
        undone ||= moved !== 0;
      }
    }
    return stride;
  }

  /** A right-to-left slider goes down with the right arrow, and an upside-down one with the up arrow. */
  arrows(wanted: number, limit = MAX_STEPS): Promise<number> {
    const keys = ["ArrowUp", "ArrowRight", "ArrowLeft", "ArrowDown"];
    return this.walk(wanted, wanted > this.now ? keys : keys.reverse(), limit);
  }

  pages(wanted: number, limit: number): Promise<number> {
    return this.walk(wanted, [wanted > this.now ? "PageUp" : "PageDown"], limit);
  }

  /** One drag, steered by what the slider says on the way. */
  async drag(wanted: number): Promise<void> {
    const { run, field } = this;
    if (field.role !== "slider" || !run.tab.attached) return;
    const { outer } = await approach(run, field);
    const at = (offset: number) =>
      field.upright ? { ...outer, y: outer.y + offset } : { ...outer, x: outer.x + offset };
    const moveTo = async (offset: number) => {
      await mouse(run, "mouseMoved", at(offset), true);
      await field.frame.call("settle", 0);
      await this.read();
      return { offset, value: this.now };
    };
    await mouse(run, "mouseMoved", outer);
    await mouse(run, "mousePressed", outer);
    const start = await moveTo(0);
    let last = await moveTo(PROBE_PIXELS);
    if (last.value === start.value) last = await moveTo(-PROBE_PIXELS);
    let base = start;
    for (let moves = 0; moves < DRAG_MOVES && last.value !== base.value; moves++) {
      const pixels = ((wanted - last.value) * (last.offset - base.offset)) / (last.value - base.value);
      if (Math.abs(pixels) < 1) break;
      base = last;
      last = await moveTo(last.offset + pixels);
    }
    await mouse(run, "mouseReleased", at(last.offset));
    await this.read(true);
    await field.frame.call("focus", field.handle);
  }
}

async function stepToNumber(stepper: Stepper, field: Field, wanted: number): Promise<void> {
  const isThere = () => Math.abs(wanted - stepper.now) <= EPSILON;
  const stride = await stepper.arrows(wanted, MANY_STEPS);
  const isFar = () => Math.abs(wanted - stepper.now) > stride * MANY_STEPS;
  if (stride && isFar()) await stepper.pages(wanted, MANY_STEPS);
  if (!isThere() && (isFar() || !stride)) await stepper.drag(wanted);
  if (stride && isFar()) await stepper.pages(wanted, MAX_STEPS);
  if (stride && !isThere()) await stepper.arrows(wanted);
  await stepper.read(true);
  if (!isThere()) throw new Refusal("fill", `${label(field)} stopped at ${stepper.now}, not ${wanted}.`);
}

/** Goes up to the end and then down. If the word is not there, it comes back to where it began. */
async function stepToWord(stepper: Stepper, wanted: string): Promise<string[] | undefined> {
  const seen = new Set([stepper.text]);
  for (const key of ["ArrowUp", "ArrowDown", "ArrowRight", "ArrowLeft"]) {
    const passed = new Set<string>();
    while (!passed.has(stepper.text) && passed.size < MAX_WORDS) {
      if (sameOption(stepper.text, wanted)) return undefined;
      passed.add(stepper.text);
      await stepper.press(key);
      seen.add(stepper.text);
    }
    if (key === "ArrowDown" && seen.size > 1) break;
  }
  return [...seen];
}

export async function step(run: Run, field: Field, value: string): Promise<void> {
  await approach(run, field);
  await field.frame.call("focus", field.handle);
  const stepper = new Stepper(run, field);
  await stepper.read();
  const [start, wanted] = [stepper.text, numberIn(value)];
  if (!Number.isNaN(wanted) && !Number.isNaN(stepper.now)) return stepToNumber(stepper, field, wanted);
  if (!start) {
    const message = `Not done: ${label(field)} shows no value. Move it with press_key ArrowRight or ArrowLeft.`;
    throw new Refusal("fill", message);
  }
  if (!Number.isNaN(numberIn(start))) throw new Refusal("arguments", `Not done: ${label(field)} takes a number.`);
  const words = await stepToWord(stepper, value);
  if (!words) return;
  await stepToWord(stepper, start);
  const problem = { key: "no_option", value, options: words.slice(0, 40) } as const;
  throw new Refusal("fill", `${label(field)} has no value ${quote(value)}. It has: ${listed(words)}.`).because(problem);
}
