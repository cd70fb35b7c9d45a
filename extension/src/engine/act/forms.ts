// Fill and select: one call finishes a field of any kind, and reads it back.
import type { Fill, Result, Select } from "../../gen/link/types.gen";
import { fold, label, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { DialogOpened, PageGone } from "../tab/tab";
import { act } from "./action";
import { pickDate } from "./calendar";
import { choose } from "./choosing";
import { press } from "./input";
import { characterStroke, parseKey } from "./keys";
import { approach, clickOn } from "./pointer";
import { differs, type Field, shownIn, typeInto } from "./typing";

const MAX_STEPS = 500;
// With the words that Portuguese and French spreadsheets save.
const ON = /^(true|on|yes|y|1|x|check(ed)?|selected|verdadeiro|sim|vrai|oui)$/;
const OFF = /^(false|off|no|n|0|uncheck(ed)?|falso|n[aã]o|faux|non|)$/;

async function fieldAt(run: Run, ref: number): Promise<Field> {
  const { frame, handle } = run.place(ref);
  const plan = await frame.call("planField", handle);
  run.target = plan.name;
  return { frame, ref, ...plan };
}

/** Returns what the field shows. */
async function setNative(run: Run, field: Field, value: string): Promise<string> {
  const { frame, handle } = field;
  await approach(run, field);
  run.signal.throwIfAborted();
  const { keys, expected, options } = await frame.call("stageValue", handle, value, run.exact);
  if (options) run.chosen.push({ ref: field.ref, value: options.join(", ") });
  run.commit();
  for (const key of run.tab.attached ? keys : [])
    await press(run, frame, key.length > 2 ? parseKey(key) : characterStroke(key));
  await frame.call("commitStaged");
  const shown = await shownIn(field);
  if (shown && !(field.role === "select" ? shown.value.includes(expected) : shown.value === expected))
    throw differs(field, shown, expected);
  return expected;
}

async function setToggle(run: Run, field: Field, value: string): Promise<void> {
  const word = fold(value);
  const on = ON.test(word) || word === fold(field.name);
  if (!on && !OFF.test(word)) {
    if (field.role === "radio") return void (await choose(run, field, value));
    throw new Refusal("arguments", `Not done: ${label(field)} takes true or false, not ${quote(value)}.`);
  }
  if ((await field.frame.call("readBack", field.handle)).on === on) return;
  if (field.role === "radio" && !on)
    throw new Refusal("fill", `${label(field)} goes off only when another of its group is chosen.`);
  await clickOn(run, field);
  if ((await shownIn(field))?.on === !on)
    throw new Refusal("fill", `${label(field)} was clicked, but is still ${on ? "off" : "on"}.`);
}

/** Walks a slider or a spin button of the page's own making to a number, with the arrow keys. */
async function step(run: Run, field: Field, value: string): Promise<void> {
  const wanted = Number.parseFloat(value);
  if (Number.isNaN(wanted)) throw new Refusal("arguments", `Not done: ${label(field)} takes a number.`);
  await approach(run, field);
  await field.frame.call("focus", field.handle);
  const read = async () => (await field.frame.call("readBack", field.handle)).number ?? Number.NaN;
  let now = await read();
  if (Number.isNaN(now))
    throw new Refusal(
      "fill",
      `Not done: ${label(field)} shows no value. Move it with press_key ArrowRight or ArrowLeft.`,
    );
  const way = Math.sign(wanted - now);
  const keys = way > 0 ? ["ArrowRight", "ArrowUp"] : ["ArrowLeft", "ArrowDown"];
  for (let steps = 0; (wanted - now) * way > 1e-9 && keys[0] && steps < MAX_STEPS; steps++) {
    const before = now;
    await press(run, field.frame, parseKey(keys[0]));
    now = await read();
    if (now === before) now = (await shownIn(field))?.number ?? now;
    if (now === before) keys.shift();
  }
  if (Math.abs(now - wanted) > 1e-9) throw new Refusal("fill", `${label(field)} stopped at ${now}, not ${wanted}.`);
}

const REFUSED = {
  file: "takes a file. Use upload_file",
  none: "is not a field. Use click_element or press_key on it",
};

/** Returns a remark for the reply, or "". */
async function setField(run: Run, field: Field, value: string): Promise<string> {
  switch (field.kind) {
    case "text":
    case "editor":
      await approach(run, field);
      return typeInto(run, field, value);
    case "native":
      return setNative(run, field, value).then(() => "");
    case "choice":
      return choose(run, field, value).then(() => "");
    case "readonly":
      return pickDate(run, field, value).then(() => "");
    case "toggle":
      return setToggle(run, field, value).then(() => "");
    case "stepper":
      return step(run, field, value).then(() => "");
    default:
      throw new Refusal("fill", `Not done: ${label(field)} ${REFUSED[field.kind]}.`).because({ key: "not_a_field" });
  }
}

/** What a page sends while it is only typed into is an autosave or a search, and no part of the receipt. */
function noteTyping({ ledger }: Run, typing: boolean): void {
  if (ledger) ledger.typing = typing;
}

export function fill(run: Run, { fields, submit, exact }: Fill): Promise<Result> {
  run.exact = exact === true;
  return act(run, async () => {
    let field: Field | undefined;
    let tally = "";
    const count = (done: number): void => {
      run.unsay(tally);
      tally = fields.length === 1 && field ? `Filled ${label(field)}.` : `Filled ${done} of ${fields.length} fields.`;
      run.say(tally);
    };
    for (const [i, { ref, value }] of fields.entries()) {
      field = await fieldAt(run, ref);
      noteTyping(run, field.kind === "text" || field.kind === "editor");
      const remark = await setField(run, field, value).catch((error) => {
        if (!(error instanceof DialogOpened || error instanceof PageGone) || run.actedAt === undefined) throw error;
        if (i === fields.length - 1 && !submit) return "";
        const [fault, what] =
          error instanceof DialogOpened ? (["dialog", "opened a dialog"] as const) : (["fill", "moved on"] as const);
        throw new Refusal(fault, `The page ${what} at field ${i + 1}, so the rest was not done.`);
      });
      count(i + 1);
      if (remark) run.say(remark);
    }
    if (!submit || !field) return;
    if (!(await field.frame.call("focus", field.handle)))
      throw new Refusal("fill", `Enter was not pressed: ${label(field)} takes no keys.`);
    noteTyping(run, false);
    run.say("Pressed Enter.");
    await press(run, field.frame, parseKey("Enter"));
  });
}

export function select(run: Run, { ref, option, exact }: Select): Promise<Result> {
  run.exact = exact === true;
  return act(run, async () => {
    const field = await fieldAt(run, ref);
    const chosen = await (field.kind === "native" ? setNative : choose)(run, field, option).catch((error) => {
      if (run.actedAt !== undefined && (error instanceof DialogOpened || error instanceof PageGone)) return option;
      throw error;
    });
    run.say(`Chose ${quote(chosen)} in ${label(field)}.`);
  });
}
