// Fill and select: one call finishes a field of any kind, and reads it back.
import type { Fill, Result, Select } from "../../gen/link/types.gen";
import { fold, label, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { DialogOpened, PageGone } from "../tab/tab";
import { act } from "./action";
import { pickDate, typeDate } from "./calendar";
import { type Choice, choose } from "./choosing";
import { fillPainted } from "./editors";
import { enterText } from "./entering";
import { press } from "./input";
import { characterStroke, parseKey } from "./keys";
import { approach, clickOn } from "./pointer";
import { typeSections } from "./sections";
import { step } from "./stepping";
import { differs, type Field, shownIn, typeInto } from "./typing";

// With the words that Portuguese and French spreadsheets save.
const ON = /^(true|on|yes|y|1|x|check(ed)?|selected|verdadeiro|sim|vrai|oui)$/;
const OFF = /^(false|off|no|n|0|uncheck(ed)?|falso|n[aã]o|faux|non|)$/;

/** A list that is narrowed as one types waits this long at most for another key. */
const DEBOUNCE_MS = 400;

const isSearchBox = ({ role, name }: Field): boolean =>
  role === "searchbox" || (role === "textbox" && /^(search|filt|pesquis|busca|recherch)/.test(fold(name)));

async function fieldAt(run: Run, ref: number, value: string): Promise<Field> {
  const { frame, handle } = run.place(ref);
  const plan = await frame.call("planField", handle, value);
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

const REFUSED = {
  file: "takes a file. Use upload_file",
  none: "is not a field. Use click_element or press_key on it",
};

/** Enter finishes a value by itself, so one that it follows is only typed. */
async function setText(run: Run, field: Field, value: string, beforeEnter: boolean): Promise<string> {
  await approach(run, { ...field, handle: field.face });
  if (beforeEnter) return typeInto(run, field, value);
  const isDate = field.whens[0]?.date && !field.lines && !field.secret && field.boxes.length < 2;
  return isDate ? typeDate(run, field, value) : enterText(run, field, value);
}

/** Returns a remark for the reply, or "". */
async function setField(run: Run, field: Field, value: string, beforeEnter: boolean): Promise<string> {
  if (field.sections.length > 0) return typeSections(run, field, value);
  switch (field.kind) {
    case "text":
    case "editor":
      return setText(run, field, value, beforeEnter);
    case "painted":
      return fillPainted(run, field, value);
    case "native":
      return setNative(run, field, value).then(() => "");
    case "choice":
      if (field.picksDates && field.whens[0]?.date) return pickDate(run, field, value);
      return choose(run, field, value).then(({ remark }) => remark);
    case "readonly":
      return pickDate(run, field, value);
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

async function pressEnter(run: Run, field: Field): Promise<void> {
  if (!(await field.frame.call("focus", field.handle)))
    throw new Refusal("fill", `Enter was not pressed: ${label(field)} takes no keys.`);
  noteTyping(run, false);
  run.say("Pressed Enter.");
  await press(run, field.frame, parseKey("Enter"));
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
      field = await fieldAt(run, ref, value);
      noteTyping(run, /text|editor|painted/.test(field.kind));
      const beforeEnter = submit === true && i === fields.length - 1;
      const remark = await setField(run, field, value, beforeEnter).catch((error) => {
        if (!(error instanceof DialogOpened || error instanceof PageGone) || run.actedAt === undefined) throw error;
        if (i === fields.length - 1 && !submit) return "";
        const [fault, what] =
          error instanceof DialogOpened ? (["dialog", "opened a dialog"] as const) : (["fill", "moved on"] as const);
        throw new Refusal(fault, `The page ${what} at field ${i + 1}, so the rest was not done.`);
      });
      count(i + 1);
      if (remark) run.say(remark);
    }
    if (!field) return;
    if (submit) await pressEnter(run, field);
    if (!run.exact && isSearchBox(field)) await field.frame.call("stirs", DEBOUNCE_MS);
  });
}

async function setOption(run: Run, field: Field, option: string): Promise<Choice> {
  if (field.kind === "native") return { name: await setNative(run, field, option), remark: "" };
  if (field.kind === "stepper") return { name: option, remark: await setField(run, field, option, false) };
  return choose(run, field, option);
}

export function select(run: Run, { ref, option, exact }: Select): Promise<Result> {
  run.exact = exact === true;
  return act(run, async () => {
    const field = await fieldAt(run, ref, option);
    const { name, remark } = await setOption(run, field, option).catch((error) => {
      const interrupted = error instanceof DialogOpened || error instanceof PageGone;
      if (run.actedAt === undefined || !interrupted) throw error;
      return { name: option, remark: "" };
    });
    run.say(`Chose ${quote(name)} in ${label(field)}.`);
    if (remark) run.say(remark);
  });
}
