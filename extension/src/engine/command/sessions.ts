// What the engine remembers of each session. It is kept in chrome.storage.session, which outlasts the worker and ends
// with the browser, as tab ids do.
import { stash, stashSoon, unstash } from "../stash";

export const DIRECT = "direct";
const PREFIX = "session:";
const ENDED_KEY = "endedSessions";
const KEPT_ENDED = 50;

/** The refs given out in one document, by handle. */
export interface DocumentRefs {
  tabId: number;
  frameId: number;
  refs: Record<string, number>;
}

export interface Session {
  id: string;
  tabId?: number;
  /** The tabs it worked in before, the latest last. */
  earlier: number[];
  /** The tabs that it opened. */
  own: number[];
  /** Those of them that the user has turned to. */
  visited?: number[];
  /** A tab's number is its place here, from 1. */
  numbered: number[];
  /** The ids of what it has downloaded. */
  downloads?: number[];
  closeAfter?: boolean;
  /** Its tab is on the way to its first address. */
  opening?: boolean;
  /** The user has stopped it, so it may not touch a page again. */
  stopped?: boolean;
  /** The document that its last reply described. */
  seen?: string;
  /** When it looked at the page for that reply. */
  toldAt?: number;
  lastRef: number;
  documents: Record<string, DocumentRefs>;
}

const sessions = new Map<string, Session>();
const stored = new Map<string, { toldAt?: number; rest: string }>();
/** What a task that follows on from an ended one takes over. */
let ended: Pick<Session, "id" | "tabId" | "lastRef">[] = [];
let loading: Promise<void> | undefined;

export function loadSessions(): Promise<void> {
  loading ??= chrome.storage.session.get(null).then((items) => {
    for (const [key, value] of Object.entries(items)) {
      if (key.startsWith(PREFIX)) sessions.set(key.slice(PREFIX.length), JSON.parse(value as string));
    }
    ended = (items[ENDED_KEY] as typeof ended | undefined) ?? [];
  });
  return loading;
}

export const findSession = (id: string): Session | undefined => sessions.get(id);

export const tasks = (): Session[] => [...sessions.values()].filter(({ id }) => id !== DIRECT);

export const taskIn = (tabId: number | undefined): Session | undefined =>
  tabId === undefined ? undefined : tasks().find((task) => task.tabId === tabId);

export const endedSession = (id: string | undefined) => ended.find((session) => session.id === id);

export function createSession(id: string): Session {
  const session: Session = { id, earlier: [], own: [], numbered: [], lastRef: 0, documents: {} };
  sessions.set(id, session);
  return session;
}

/** A reply's refs are stored before it leaves. Its time need not be: without that, a message is only told again. */
export async function saveSession(session: Session): Promise<void> {
  if (sessions.get(session.id) !== session) return;
  const { toldAt, ...rest } = session;
  const earlier = stored.get(session.id);
  const now = { toldAt, rest: JSON.stringify(rest) };
  if (earlier?.rest === now.rest && earlier.toldAt === toldAt) return;
  const item = { [PREFIX + session.id]: JSON.stringify(session) };
  if (earlier?.rest === now.rest) stashSoon(item);
  else await stash(item);
  stored.set(session.id, now);
}

export async function deleteSession({ id, tabId, lastRef }: Session): Promise<void> {
  sessions.delete(id);
  stored.delete(id);
  ended = [{ id, tabId, lastRef }, ...ended.slice(0, KEPT_ENDED)];
  await Promise.all([unstash(PREFIX + id), stash({ [ENDED_KEY]: ended })]);
}

export function tabNumber(session: Session, tabId: number): number {
  if (!session.numbered.includes(tabId)) session.numbered.push(tabId);
  return session.numbered.indexOf(tabId) + 1;
}
