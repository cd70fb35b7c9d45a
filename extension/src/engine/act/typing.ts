// Types into text fields and rich editors, and checks what they hold afterwards.
import { isWritingOf, on24Hours } from "../../page/act/date-words";
import type { FieldPlan } from "../../page/act/field-plan";
import type { Shown } from "../../page/act/fields";
import { alphanumeric, clip, fold, label, quote, squeeze } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { settle } from "../tab/settle";
import { ignore } from "../time";
import { insertText, press } from "./input";
import { characterStroke, parseKey } from "./keys";
import { afterKey, pacedSplit } from "./pacing";
import { type Aimed, clickOn } from "./pointer";

/** A longer value is not tried again key by key. */
const MAX_KEYS = 200;
const MAX_COMMAS = 30;
/** The browser lays an editor out anew for each line that is typed, so more than these are pasted. */
const TYPED_LINES = 20;

export type Field = Aimed & FieldPlan & { ref: number };

/** Leaves the field focused, with its content selected. Some editors take the focus only from a click. */
async function enter(run: Run, field: Field): Promise<{ empty: boolean }> {
  const { frame, handle } = field;
  run.commit();
  let state = await frame.call("readyForTyping", handle);
  if (!state.focused) {
    await clickOn(run, field);
    state = await frame.call("readyForTyping", handle);
  }
  if (!state.focused) throw new Refusal("fill", `Not done: ${label(field)} does not take the focus.`);
  return state;
}

export async function erase(run: Run, { frame }: Field): Promise<void> {
  await press(run, frame, parseKey("Control+a"));
  await frame.call("settle", 0); // an editor learns of its selection a moment later
  await press(run, frame, parseKey("Backspace"));
}

export async function typeKeys(run: Run, { frame }: Field, text: string): Promise<void> {
  for (const character of text) {
    await (/^[ -~]$/.test(character)
      ? press(run, frame, characterStroke(character))
      : insertText(run, frame, character));
    await afterKey(run, character);
  }
}

/** Commas and the last character go as keys, since tag fields and suggestion lists often listen for keys alone. */
export async function typeAtOnce(run: Run, field: Field, value: string): Promise<void> {
  const { empty } = await enter(run, field);
  if (!empty && (field.kind === "editor" || value === "")) await erase(run, field);
  const last = field.kind === "text" && /[ -~]$/.test(value) ? value.slice(-1) : "";
  const [paced, head] = pacedSplit(run, value.slice(0, value.length - last.length));
  await typeKeys(run, field, paced);
  const isLong = field.kind === "editor" && head.split("\n").length > TYPED_LINES;
  if (isLong && (await field.frame.call("pasteInto", field.handle, head))) return;
  const pieces = head.split(/(,)/).filter(Boolean);
  const isList = field.kind === "text" && !field.lines && pieces.length <= 2 * MAX_COMMAS;
  for (const piece of isList ? pieces : [head].filter(Boolean))
    await (piece === "," ? typeKeys(run, field, piece) : insertText(run, field.frame, piece));
  await typeKeys(run, field, last);
}

async function typeSlowly(run: Run, field: Field, value: string): Promise<void> {
  if (!(await enter(run, field)).empty) await erase(run, field);
  await field.frame.call("settle", 0); // a mask places its caret a moment after the focus
  await typeKeys(run, field, value);
}

export function unlessStale(error: unknown): undefined {
  if (error instanceof Refusal && error.was) return undefined;
  throw error;
}

/** Undefined if the page has taken the field away, as one does that submits itself when it is complete. */
export async function shownIn({ frame, handle }: Aimed): Promise<Shown | undefined> {
  await frame.call("settle", 0);
  return frame.call("readBack", handle).catch(unlessStale);
}

/** Takes the focus from a field, as a person's next click would, and reads it again. */
export async function leave(run: Run, field: Field, comeBack: boolean): Promise<Shown | undefined> {
  await field.frame.call("blur");
  await settle(run, run.actedAt ?? 0);
  const shown = await shownIn(field);
  if (shown && comeBack) await field.frame.call("focus", field.handle);
  return shown;
}

/** The whole text of an editor that draws only a part of it. Null if it does not tell. */
export async function wholeText(run: Run, { frame, handle }: Field): Promise<string | null> {
  await press(run, frame, parseKey("Control+a"));
  await frame.call("settle", 0);
  const text = await frame.call("copyFrom", handle);
  await press(run, frame, parseKey("ArrowRight"));
  return text;
}

/** A mask may add punctuation, capitals, a prefix or decimals. It may not lose, repeat or shuffle anything. */
export function holdsValue(shown: string, value: string): boolean {
  const [has, wanted] = [alphanumeric(shown), alphanumeric(value)];
  if (wanted === "") return has === "" && (value.trim() === "" || shown.includes(value.trim()));
  const amount = (text: string) => Number(text.replace(/[^\d.-]/g, ""));
  if (/^-?\d+(\.\d+)?$/.test(value) && amount(shown) === Number(value)) return true;
  if (/^-\d|^\d+\.\d+$/.test(value) && /^\d+$/.test(shown)) return false;
  return has === wanted || (shown.startsWith("+") && has.endsWith(wanted) && has.length - wanted.length <= 3);
}

export function differs(field: Aimed, shown: Shown, value: string): Refusal {
  const holds = shown.secret ? "something else" : quote(shown.value, 200);
  return new Refusal(
    "fill",
    `${label(field)} did not take ${shown.secret ? "the value" : quote(value)}: it holds ${holds}.`,
  ).because(
    shown.secret ? undefined : { key: "value_refused", value: clip(value, 200), detail: clip(shown.value, 200) },
  );
}

function piecesFor({ boxes }: Field, value: string): string[] {
  const groups = value.match(/[\p{L}\p{N}]+/gu) ?? [];
  if (groups.length === boxes.length) return groups;
  let rest = groups.join("");
  const pieces = boxes.map(({ length }) => {
    const piece = rest.slice(0, length);
    rest = rest.slice(length);
    return piece;
  });
  if (rest) throw new Refusal("fill", `Not done: the value is too long for these ${boxes.length} boxes.`);
  return pieces.filter(Boolean);
}

async function typeIntoBoxes(run: Run, field: Field, value: string): Promise<void> {
  const pieces = piecesFor(field, value).map((piece, i) => ({
    piece,
    box: { ...field, handle: field.boxes[i]?.handle ?? "" },
  }));
  for (const { piece, box } of pieces) {
    await enter(run, box);
    await typeKeys(run, box, piece);
  }
  for (const { piece, box } of pieces) {
    const shown = await shownIn(box);
    if (shown && !holdsValue(shown.value, piece)) throw differs(field, shown, piece);
  }
}

/** Whether the page has moved the start of a value out of its field, to show it as tags. */
function becameTags({ value: rest, around }: Shown, value: string): boolean {
  const moved = value.trimEnd().endsWith(rest.trim()) ? value.trimEnd().slice(0, -rest.trim().length || undefined) : "";
  const isCut = rest.trim() === "" ? /[,;]/.test(moved) || /\s$/.test(value) : /[,;\s]$/.test(moved);
  const words = moved.split(/[,;\s]+/).filter(Boolean);
  return isCut && around !== undefined && words.length > 0 && words.every((word) => around.includes(fold(word)));
}

async function endLastTag(run: Run, field: Field, { value: rest }: Shown): Promise<string> {
  run.changed = true;
  if (rest.trim()) await typeKeys(run, field, ",");
  const left = (await shownIn(field))?.value.trim();
  if (!left) return "The page made tags of it.";
  if (left.endsWith(",")) await press(run, field.frame, parseKey("Backspace"));
  return `The page made tags of it, but for ${quote(rest)}. Enter may add that.`;
}

/** A page that draws its field anew at each input leaves the last key nowhere to go, so the value goes in one piece. */
async function finishInTwin(run: Run, field: Field, value: string): Promise<Shown | undefined> {
  const shownInTwin = async () =>
    (await field.frame.call("isDisplayed", field.handle).catch(ignore)) ? shownIn(field) : undefined;
  const begun = await shownInTwin();
  if (!begun?.value || begun.value !== value.slice(0, -1)) return undefined;
  await enter(run, field);
  await insertText(run, field.frame, value);
  await field.frame.call("settle", 0);
  return shownInTwin();
}

/** Returns a remark for the reply, or "". */
export async function typeInto(run: Run, field: Field, value: string): Promise<string> {
  if (field.boxes.length > 1 && value.length > (field.boxes[0]?.length ?? 0)) {
    await typeIntoBoxes(run, field, value);
    return "";
  }
  const holds = (text: string) => holdsValue(text, value) || isWritingOf(text, field.whens, field.languages);
  await typeAtOnce(run, field, value);
  let shown = (await shownIn(field)) ?? (await finishInTwin(run, field, value));
  if (shown && !shown.secret && becameTags(shown, value)) return endLastTag(run, field, shown);
  if (shown && field.kind === "editor" && !holdsValue(shown.value, value))
    shown.value = (await wholeText(run, field)) ?? shown.value;
  if (shown && !holds(shown.value) && field.whens.length > 0 && on24Hours(value) !== value) {
    await typeAtOnce(run, field, on24Hours(value));
    shown = await shownIn(field);
  }
  if (shown && !holds(shown.value) && value.length <= MAX_KEYS && (field.kind === "text" || shown.value === "")) {
    await typeSlowly(run, field, value);
    shown = await shownIn(field);
  }
  if (!shown || squeeze(shown.value) === squeeze(value)) return "";
  if (!holds(shown.value)) throw differs(field, shown, value);
  return shown.secret ? "" : `The page wrote it as ${quote(shown.value, 200)}.`;
}
