// Waits for a page by what it is doing: navigating, requesting, changing. Each has a cap.

import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { waitingIn } from "../hold/holds";
import { awaitsAnswer } from "../receipt/ledger";
import { until } from "../time";
import { isAwaited } from "./background";
import { Frame } from "./frame";
import { markListeners } from "./listeners";
import { asksToSignIn } from "./sign-in";
import { PageGone, type Tab } from "./tab";

const NAVIGATION_MS = 20_000;
/** The hub waits longer for the answer to a form, by its receipt. */
const FORM_MS = 8000;
/** How long a document that has begun to arrive may take to be parsed, and then for its pictures and frames. */
const PARSE_MS = 5000;
const LOAD_MS = 1500;
/** A navigation or a window that the page has asked for shows in the browser this soon, or was refused. */
const ASKED_MS = 250;
const REQUESTS_MS = 5000;
/** An answer that the page leaves unread, or a stream, never finishes. */
const STALLED_MS = 250;

export class SiteSlow extends Refusal {
  constructor(message: string) {
    super("navigation", message);
    this.because({ key: "site_slow" });
  }
}

function waitFor(run: Run, holds: () => unknown, ms: number): Promise<boolean> {
  const { tab } = run;
  return until(() => tab.check() ?? holds(), run.allow(ms), run.signal);
}

/** Returns at once if no navigation is under way. */
export async function awaitLoad(run: Run): Promise<void> {
  const { tab } = run;
  const caps = { asked: ASKED_MS, started: NAVIGATION_MS, committed: PARSE_MS, parsed: LOAD_MS };
  for (let phase = tab.navigation?.phase; phase; phase = tab.navigation?.phase) {
    const moved = () => tab.navigation?.phase !== phase;
    const first = Math.min(caps[phase], FORM_MS);
    if (await waitFor(run, moved, first)) continue;
    if (phase === "started" && awaitsAnswer(tab.id, true))
      throw new SiteSlow("The site has not answered the form yet. Wait; do not send it again.");
    if (await waitFor(run, moved, caps[phase] - first)) continue;
    tab.navigation = undefined;
    if (phase === "committed") run.say("The page is still loading.");
    if (phase === "started") throw new SiteSlow("The site did not answer in time. Wait, or navigate elsewhere.");
  }
}

export function isWorking(tab: Tab, since: number): boolean {
  const now = Date.now();
  if (tab.navigation || now - tab.askedForWindow < ASKED_MS) return true;
  if (asksToSignIn(tab)) return false;
  return [...tab.requests.values()].some(
    ({ began, answered = now, noted }) => began >= since && now - answered < STALLED_MS && (!noted || isAwaited(noted)),
  );
}

async function settleFrames(run: Run, since: number): Promise<void> {
  const { tab } = run;
  const settling = [...run.frameIds].map((id) =>
    new Frame(tab, id).call("settle", Date.now() - since).catch((error) => {
      if (id === 0 && !(error instanceof PageGone) && !tab.navigation) throw error;
    }),
  );
  await Promise.all(settling);
  tab.check();
}

/** Waits out what began at `since` or later. Listeners are marked afterwards. */
export async function settle(run: Run, since: number): Promise<void> {
  const { tab } = run;
  let patience = REQUESTS_MS;
  for (;;) {
    await awaitLoad(run);
    await settleFrames(run, since);
    // The debugger does not reach a page whose form is held back.
    if (!waitingIn(tab.id).some(({ leads }) => leads)) await markListeners(tab);
    if (tab.background.arose(since)) run.say("The page keeps updating itself.");
    if (!isWorking(tab, since)) return;
    const began = Date.now();
    const calm = await waitFor(run, () => tab.navigation || !isWorking(tab, since), patience);
    patience -= Date.now() - began + 100;
    if (!calm || patience <= 0) return run.say("The page is still loading.");
  }
}
