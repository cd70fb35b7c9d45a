// Holds back a navigation's redirect to another host, so that the hub's gate judges it before that host hears of it.
import type { Result } from "../../gen/link/types.gen";
import type { Run } from "../command/run";
import { abort } from "../hold/parking";
import { screen } from "../hold/screen";
import { loadLedgers } from "../receipt/ledger";
import { onEvent } from "./debugger";
import type { Tab } from "./tab";

const fences = new Map<Tab, { run: Run; host: string; frameId: string }>();

// Every request for a page or for data comes by here, and one that nobody answers would hang its tab.
onEvent("Fetch.requestPaused", (tab, event, sessionId) => {
  const { requestId, request, frameId, resourceType } = event;
  const fence = resourceType === "Document" ? fences.get(tab) : undefined;
  // A form that a page sends on by itself, as a sign-in does, could not be sent again.
  if (fence?.frameId !== frameId || request.method !== "GET" || new URL(request.url).hostname === fence.host) {
    return void loadLedgers().then(() => screen(tab, event, sessionId));
  }
  fence.run.redirect = request.url + (request.urlFragment ?? "");
  void abort({ tabId: tab.id, requestId, sessionId });
});

/** Fences the session's tab until the command ends. Without the debugger there is no fence. */
export async function raiseFence(run: Run, address: string): Promise<void> {
  const { tab } = run;
  const target = (await chrome.debugger.getTargets()).find(({ tabId }) => tabId === tab.id);
  if (!target) return;
  fences.set(tab, { run, host: new URL(address).hostname, frameId: target.id });
}

/** Runs a command's op, and answers with the redirect that it met, if any. */
export async function withinFence(run: Run, op: () => Promise<Result>): Promise<Result> {
  try {
    const result = await op();
    if (!run.redirect) return result;
  } catch (error) {
    if (!run.redirect) throw error;
  } finally {
    for (const [tab, fence] of fences) if (fence.run === run) fences.delete(tab);
  }
  return { ok: false, fault: "navigation", text: "The address leads on to another site.", redirect: run.redirect };
}
