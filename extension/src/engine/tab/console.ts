// The latest console messages of each tab. Chrome replays the earlier ones when the debugger attaches.
import type { Protocol } from "devtools-protocol";
import { clip, tidy } from "../../shared/markup";
import { onEvent } from "./debugger";
import type { Tab } from "./tab";

const KEPT = 50;
const MESSAGE_LIMIT = 500;

const logs = new WeakMap<Tab, { time: number; line: string }[]>();

function log(tab: Tab, time: number, level: string, text: string): void {
  const line = `${level}: ${clip(tidy(text), MESSAGE_LIMIT)}`;
  const earlier = logs.get(tab) ?? [];
  if (earlier.some((entry) => entry.time === time && entry.line === line && time < Date.now() - 1000)) return; // a replay
  logs.set(tab, [...earlier, { time, line }].sort((a, b) => a.time - b.time).slice(-KEPT));
}

function show({ value, description, preview, subtype, type }: Protocol.Runtime.RemoteObject): string {
  if (value !== undefined) return String(value);
  if (!preview || (subtype && subtype !== "array")) return description ?? type;
  const members = preview.properties.map((member) => (subtype ? member.value : `${member.name}: ${member.value}`));
  return subtype ? `[${members.join(", ")}]` : `{${members.join(", ")}}`;
}

onEvent("Runtime.consoleAPICalled", (tab, { timestamp, type, args }) =>
  log(tab, timestamp, type, args.map(show).join(" ")),
);
onEvent("Runtime.exceptionThrown", (tab, { timestamp, exceptionDetails: { text, exception } }) =>
  log(tab, timestamp, "error", exception ? `Uncaught ${show(exception)}` : text),
);
onEvent("Log.entryAdded", (tab, { entry: { timestamp, level, text, url = "" } }) => {
  if (level !== "verbose" && !url.endsWith("/favicon.ico")) log(tab, timestamp, level, `${text} ${url}`);
});
onEvent("Runtime.executionContextsCleared", (tab, _, sessionId) => sessionId ?? logs.delete(tab));

/** The oldest first. */
export const consoleLines = (tab: Tab): string[] => (logs.get(tab) ?? []).map(({ line }) => line);
