// Tells of the messages that have shown and gone since the last reply.
import { quote } from "../../shared/markup";
import { isUnderWay } from "../../shared/progress";
import type { Run } from "../command/run";
import type { View } from "./view";

const MAX_TOLD = 4;
const TEXT_LIMIT = 200;

/** What the action's own page said just before it gave way to this one. */
function saidBeforeLeaving({ ledger }: Run, view: View): string[] {
  const left = ledger?.left ? Object.entries(ledger.messages).filter(([doc]) => doc !== view.doc) : [];
  const said = left.flatMap(([, messages]) => messages);
  return said.filter((message) => !message.field && !isUnderWay(message)).map(({ text }) => text);
}

/** No line, or one. */
export function passedMessages(run: Run, view: View): string[] {
  const since = run.session.toldAt ?? run.actedAt ?? view.at;
  const lately = view.passed.filter(({ at }) => at > since).map(({ text }) => text);
  const earlier = saidBeforeLeaving(run, view).filter((text) => !view.lines.includes(text));
  const gone = [...new Set([...earlier, ...lately])];
  const told = gone.slice(-MAX_TOLD).map((text) => quote(text, TEXT_LIMIT));
  return told.length > 0 ? [`Shown for a moment: ${told.join(", ")}`] : [];
}
