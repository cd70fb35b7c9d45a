// Readies a frame for an action.
import { watchInput } from "../dom/activity";
import { type Heard, watchMessages } from "../receipt/watch-messages";
import { holdPrinting } from "./printing";

export function beginAction(action: string): Heard {
  holdPrinting();
  watchInput();
  return watchMessages(action);
}
