// The tabs that ended sessions opened and left open. A follow-up may take one over, and only the latest few stay.
import { taskIn } from "../command/sessions";
import { waitingIn } from "../hold/holds";
import { awaitsAnswer } from "../receipt/ledger";
import { ignore } from "../time";
import { tabInfo } from "./holding";

const KEY = "leftoverTabs";
const KEPT = 5;

/** The oldest comes first. */
async function change(next: (tabIds: number[]) => number[] | Promise<number[]>): Promise<void> {
  await navigator.locks.request(KEY, async () => {
    const stored = await chrome.storage.session.get<Record<string, number[] | undefined>>(KEY);
    await chrome.storage.session.set({ [KEY]: await next(stored[KEY] ?? []) });
  });
}

/** Closing a tab would cut its requests short. */
export const mayClose = ({ id = -1, active }: chrome.tabs.Tab): boolean =>
  !active && !taskIn(id) && !awaitsAnswer(id) && waitingIn(id).length === 0;

export function leave(tabIds: number[]): Promise<void> {
  return change(async (earlier) => {
    const open = (await Promise.all([...earlier, ...tabIds].map(tabInfo))).filter((tab) => tab !== undefined);
    const surplus = open.slice(0, -KEPT).filter(mayClose);
    for (const { id = -1 } of surplus) void chrome.tabs.remove(id).catch(ignore);
    return open.filter((tab) => !surplus.includes(tab)).map(({ id = -1 }) => id);
  });
}

/** Takes a tab off the list, for the user or for a follow-up. Says whether it was on it. */
export async function claim(tabId: number): Promise<boolean> {
  let wasLeft = false;
  await change((tabIds) => {
    wasLeft = tabIds.includes(tabId);
    return tabIds.filter((id) => id !== tabId);
  });
  return wasLeft;
}
