// Fills a code editor that takes keys in a hidden element, and paints its lines elsewhere.
import { label, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { insertText } from "./input";
import { differs, erase, type Field, shownIn, wholeText } from "./typing";

const unspaced = (text: string): string => text.replace(/\s+/g, "");

/** The text goes in once, whatever is read back. */
export async function fillPainted(run: Run, field: Field, value: string): Promise<string> {
  const { frame, handle } = field;
  run.commit();
  if (!(await frame.call("focus", handle)))
    throw new Refusal("fill", `Not done: ${label(field)} does not take the focus.`);
  await frame.call("settle", 0);
  await erase(run, field);
  if (value && !(await frame.call("pasteInto", handle, value))) await insertText(run, frame, value);
  run.changed = true;
  const shown = await shownIn(field);
  if (!shown) return "";
  let held = (await wholeText(run, field)) ?? shown.value;
  // An editor may put a paste in only after it has asked its plug-ins.
  if (held.trim() === "" && value.trim() !== "" && (await frame.call("stirs", 500)))
    held = (await wholeText(run, field)) ?? shown.value;
  if (unspaced(held) === unspaced(value)) return "";
  if (held !== "") throw differs(field, { value: held, secret: false }, value);
  const message = `${quote(value)} was sent to ${label(field)}, which does not tell what it holds. Read the page to see.`;
  throw new Refusal("unknown", message);
}
