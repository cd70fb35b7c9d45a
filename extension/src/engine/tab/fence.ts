// Holds back a navigation's redirect to another host, so that the hub's gate judges it before that host hears of it.
import type { Result } from "../../gen/link/types.gen";
import type { Run } from "../command/run";
import { ignore } from "../time";
import { onEvent, post } from "./debugger";
import type { Tab } from "./tab";

const fences = new Map<Tab, { run: Run; host: string; frameId: string }>();

// This outlives any fence: a request that nobody answers would hang its tab.
onEvent("Fetch.requestPaused", (tab, { requestId, request, frameId }) => {
  const fence = fences.get(tab);
  // A form that a page sends on by itself, as a sign-in does, could not be sent again.
  if (fence?.frameId !== frameId || request.method !== "GET" || new URL(request.url).hostname === fence.host) {
    return void post(tab, "Fetch.continueRequest", { requestId }).catch(ignore);
  }
  fence.run.redirect = request.url + (request.urlFragment ?? "");
  void post(tab, "Fetch.failRequest", { requestId, errorReason: "Aborted" }).catch(ignore);
});

/** Fences the session's tab until the command ends. Without the debugger there is no fence. */
export async function raiseFence(run: Run, address: string): Promise<void> {
  const { tab } = run;
  const target = (await chrome.debugger.getTargets()).find(({ tabId }) => tabId === tab.id);
  if (!target) return;
  fences.set(tab, { run, host: new URL(address).hostname, frameId: target.id });
  await post(tab, "Fetch.enable", { patterns: [{ resourceType: "Document" }] }).catch(ignore);
}

/** Runs a command's op, and answers with the redirect that it met, if any. */
export async function withinFence(run: Run, op: () => Promise<Result>): Promise<Result> {
  try {
    const result = await op();
    if (!run.redirect) return result;
  } catch (error) {
    if (!run.redirect) throw error;
  } finally {
    for (const [tab, fence] of fences) {
      if (fence.run === run && fences.delete(tab)) await post(tab, "Fetch.disable").catch(ignore);
    }
  }
  return { ok: false, fault: "navigation", text: "The address leads on to another site.", redirect: run.redirect };
}
