// Draws up an action's receipt from its ledger.
import type { PageMessage, Receipt, Request } from "../../gen/link/types.gen";
import { quote } from "../../shared/markup";
import { type Ledger, ledgerOf, type Sent, writes } from "./ledger";

const MAX_ITEMS = 20;
const FORM_PROMPT_MS = 1000;
/** Shorter than the pause after which an editor saves or previews by itself. */
const SCRIPT_PROMPT_MS = 300;
/** A recorded input is reported when the page has handled it, which is just after what it sent. */
const HANDLING_MS = 250;

/** Whether a request followed closely on an input, or on the answer to one that did. */
export function isPrompt(ledger: Ledger, sent: Sent): boolean {
  const causes = [...ledger.inputs];
  const follows = (request: Sent): boolean => {
    const within = request.form || !writes(request) ? FORM_PROMPT_MS : SCRIPT_PROMPT_MS;
    return causes.some((cause) => request.at - cause < within && cause - request.at < HANDLING_MS);
  };
  for (const other of ledger.sent) {
    if (other === sent) break;
    if (other.endedAt && other.endedAt <= sent.at && !other.routine && follows(other)) causes.push(other.endedAt);
  }
  return follows(sent);
}

function requestOf(ledger: Ledger, sent: Sent): Request {
  const { method, url, state, status, form, led_to, led_to_cut, led_to_status } = sent;
  const late = !isPrompt(ledger, sent) || undefined;
  return { method, url, state, status, form, late, led_to, led_to_cut, led_to_status };
}

const wentWrong = ({ state, status = 0, led_to_status = status }: Request): boolean =>
  state === "failed" || led_to_status >= 400;

/** What matters most stays when there is too much. */
function foremost<T>(items: T[], matters: (item: T) => unknown): T[] | undefined {
  const kept = new Set([...items.filter(matters), ...items.filter((item) => !matters(item))].slice(0, MAX_ITEMS));
  return kept.size > 0 ? items.filter((item) => kept.has(item)) : undefined;
}

function messagesOf(ledger: Ledger): PageMessage[] {
  const all = Object.values(ledger.messages).flat();
  return [...new Map(all.map((message) => [`${message.field} ${message.error} ${message.text}`, message])).values()];
}

/** A form's answer ends its page, and so cuts short what the page's scripts still send, such as the release of a lock. */
function isOvertaken({ left, sent: all }: Ledger, { form, state }: Sent): boolean {
  const answered = all.some((other) => other.form && writes(other) && other.state === "answered");
  return left === true && answered && !form && state !== "answered";
}

export function receiptOf(action: string): Receipt | undefined {
  const ledger = ledgerOf(action);
  if (!ledger) return undefined;
  const since = ledger.actions.slice(1).find(({ id }) => id === action)?.at ?? 0;
  const caused = ledger.sent.filter((sent) => !sent.routine && sent.at >= since);
  const own = caused.filter((sent) => !isOvertaken(ledger, sent)).map((sent) => requestOf(ledger, sent));
  return {
    requests: foremost(own.filter(writes), (request) => request.state === "pending" || wentWrong(request)),
    failed_reads: foremost(
      own.filter((request) => !writes(request) && wentWrong(request)),
      Boolean,
    ),
    messages: foremost(messagesOf(ledger), ({ error }) => error),
    downloads: foremost(Object.values(ledger.downloads ?? {}).filter(Boolean), Boolean),
    loading: ledger.loading !== undefined || undefined,
    no_input: ledger.inputs.length === 0 || undefined,
  };
}

/** What a model must know that the page may not show. */
export function remarkOn({ requests = [], messages = [] }: Receipt): string | undefined {
  const invalid = messages.find((message) => message.invalid);
  const broken = requests.find(({ status = 0 }) => status >= 500); // which may come after the work is done
  const refused = requests.find(({ status = 0 }) => status >= 400);
  const any = (wanted: Request["state"]) => requests.some(({ state }) => state === wanted);
  if (broken) return `The site answered with error ${broken.status}, so it may or may not have been taken.`;
  if (refused) return `The site refused it with error ${refused.status}.`;
  if (any("pending")) return "It was sent, and the site has not answered yet. Do not send it again.";
  if (any("failed")) return "It was sent, but no answer came, so it may or may not have been taken.";
  return invalid && `The form was not sent: ${quote(invalid.field ?? "")} says ${quote(invalid.text, 200)}.`;
}
