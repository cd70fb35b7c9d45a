// Tells what a page sends by itself, such as polls and autosaves, from what an action makes it send. When in doubt a
// request counts as the action's, since the other mistake would let it be sent twice.
import { domainOf } from "../../shared/address";

const KEPT_KINDS = 500;
const BODY_BYTES = 2000;
/** Requests closer together than this are one burst of work. */
const MIN_PAUSE_MS = 150;
/** How much the intervals of a poll may differ. */
const JITTER = 0.3;

interface Occurrence {
  at: number;
  /** When the tab last had input before it. */
  inputAt: number;
}

/** What is known of one kind of request. */
export interface Habit {
  latest: Occurrence[];
  /** It has been sent with no action to cause it, or during mere typing. */
  unasked?: boolean;
  polls?: boolean;
}

const habits = new Map<string, Habit>();

/** Keeps a stored checksum from telling anything of a body. */
const SALT = crypto.randomUUID();

export function checksum(text: string): string {
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 16777619);
  return sum.toString(36);
}

/** The body counts, since some sites send everything to one address. Only a checksum of it is kept. */
export function kindOf({ tabId, method, url, requestBody }: chrome.webRequest.OnBeforeRequestDetails): string {
  const { origin, pathname, search } = new URL(url);
  const bytes = requestBody?.raw?.[0]?.bytes?.slice(0, BODY_BYTES);
  const body = bytes
    ? new TextDecoder().decode(bytes)
    : JSON.stringify(requestBody?.formData ?? "").slice(0, BODY_BYTES);
  return checksum(`${SALT} ${tabId} ${method} ${origin}${pathname} ${(search + body).replace(/\d+/g, "")}`);
}

export function habitOf(kind: string): Habit {
  const habit = habits.get(kind) ?? { latest: [] };
  habits.delete(kind);
  habits.set(kind, habit);
  if (habits.size > KEPT_KINDS) habits.delete(habits.keys().next().value ?? "");
  return habit;
}

/** Three of a kind at even intervals, not each after an input of its own, are a poll. */
export function recur(habit: Habit, now: Occurrence): void {
  habit.latest = [...habit.latest.slice(-2), now];
  const [first, second, third] = habit.latest;
  if (!first || !second || !third) return;
  const unprompted = first.inputAt === second.inputAt || second.inputAt === third.inputAt;
  const interval = third.at - second.at;
  const even = Math.abs(interval - (second.at - first.at)) < interval * JITTER;
  habit.polls ||= interval > MIN_PAUSE_MS && unprompted && even;
}

/** Trackers post plain text or nothing to other sites, which spares them the question that a real call must ask first. */
export function isBeacon(url: string, initiator: string, content = "text/plain"): boolean {
  return content.startsWith("text/plain") && domainOf(url) !== domainOf(initiator);
}
