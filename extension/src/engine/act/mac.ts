// Chords as a Mac has them. Editors there take Control+a for "start of the line", and the debugger's keys bypass the
// system, which is what turns a chord into an editing command.
import type { Stroke } from "../../page/act/synthetic";
import { send } from "../tab/debugger";
import type { Tab } from "../tab/tab";
import { ignore } from "../time";
import { CONTROL, META, parseKey, SHIFT } from "./keys";

/** What takes the place of Control and this key, where that is not Meta and the same key. */
const COUNTERPARTS: Record<string, string> = {
  ArrowLeft: "Alt+ArrowLeft",
  ArrowRight: "Alt+ArrowRight",
  Backspace: "Alt+Backspace",
  Delete: "Alt+Delete",
  Home: "Meta+ArrowUp",
  End: "Meta+ArrowDown",
  y: "Meta+Shift+z",
};

/** With Meta these belong to the system, so pages use Control for them on a Mac too. */
const KEPT = new Set([" ", "Tab"]);

const COMMANDS = Object.entries({
  "Alt+ArrowLeft": "moveWordLeft",
  "Alt+ArrowRight": "moveWordRight",
  "Alt+Backspace": "deleteWordBackward",
  "Alt+Delete": "deleteWordForward",
  "Meta+ArrowLeft": "moveToLeftEndOfLine",
  "Meta+ArrowRight": "moveToRightEndOfLine",
  "Meta+ArrowUp": "moveToBeginningOfDocument",
  "Meta+ArrowDown": "moveToEndOfDocument",
  "Meta+Backspace": "deleteToBeginningOfLine",
}).map(([chord, command]) => ({ ...parseKey(chord), command }));

function withoutControl(stroke: Stroke): Stroke {
  const { key, modifiers } = stroke;
  if ((modifiers & (CONTROL | META)) !== CONTROL || KEPT.has(key)) return stroke;
  const counterpart = COUNTERPARTS[key];
  const replacement = counterpart ? parseKey(counterpart) : { ...stroke, modifiers: META };
  return { ...replacement, modifiers: replacement.modifiers | (modifiers & ~CONTROL) };
}

export function macStroke(given: Stroke): Stroke {
  const stroke = withoutControl(given);
  const known = COMMANDS.find(({ key, modifiers }) => key === stroke.key && modifiers === (stroke.modifiers & ~SHIFT));
  if (!known) return stroke;
  const selects = stroke.modifiers & SHIFT && known.command.startsWith("move");
  return { ...stroke, command: selects ? `${known.command}AndModifySelection` : known.command };
}

/** The page is asked, since its editors go by what it believes. */
async function isMac(tab: Tab): Promise<boolean> {
  const expression = "navigator.platform + navigator.userAgent";
  const answer = await send(tab, "Runtime.evaluate", { expression, silent: true }).catch(ignore);
  return /Mac/.test(String(answer?.result.value ?? navigator.platform));
}

/** The stroke that does in this tab what `stroke` is meant to. */
export async function forSystem(tab: Tab, stroke: Stroke): Promise<Stroke> {
  const onMac = macStroke(stroke);
  return onMac !== stroke && (await isMac(tab)) ? onMac : stroke;
}
