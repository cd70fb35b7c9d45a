// The debugger: trusted input, dialogs, requests and screenshots, also in a tab that nobody sees.
import type { ProtocolMapping } from "devtools-protocol/types/protocol-mapping";
import { ignore } from "../time";
import { BINDING, PRINT_HOLD } from "./printing";
import { PAGE_MS, type Tab } from "./tab";

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

/** The requests that wait for the fence before they leave. */
const SCREENED = ["Document", "XHR", "Fetch"] as const;

/** The debugger cannot attach, or has just been thrown off. The page script takes over. */
export class NoDebugger extends Error {}

/** `sessionId` names a frame that has a process of its own. */
export function post<Method extends keyof Commands>(
  tab: Tab,
  method: Method,
  params?: Commands[Method]["paramsType"][0],
  sessionId?: string,
): Promise<Commands[Method]["returnType"]> {
  return chrome.debugger
    .sendCommand({ tabId: tab.id, sessionId }, method, params as Record<string, unknown>)
    .catch((error) => {
      if (!/not attached|detached|cannot access/i.test(String(error))) throw error;
      throw new NoDebugger(String(error));
    }) as Promise<Commands[Method]["returnType"]>;
}

/** As post, for a command that the page itself must answer. */
export const send: typeof post = (tab, method, params, sessionId) =>
  tab.attached ? tab.race(post(tab, method, params, sessionId), PAGE_MS) : Promise.reject(new NoDebugger());

type Handler<Name extends keyof Events> = (tab: Tab, params: Events[Name][0], sessionId?: string) => void;

const handlers = new Map<string, Set<Handler<never>>>();

/** Returns the handler's remover. */
export function onEvent<Name extends keyof Events>(name: Name, handler: Handler<Name>): () => void {
  const named = handlers.get(name) ?? new Set();
  handlers.set(name, named.add(handler));
  return () => named.delete(handler);
}

export function dispatch(tab: Tab, name: string, params: unknown, sessionId?: string): void {
  for (const handler of handlers.get(name) ?? []) handler(tab, params as never, sessionId);
}

function pauseRequests(tab: Tab, sessionId?: string): Promise<unknown> {
  return post(tab, "Fetch.enable", { patterns: SCREENED.map((resourceType) => ({ resourceType })) }, sessionId);
}

// A frame's process is met while its first document is on the way, too late to reach that document's requests.
onEvent("Runtime.executionContextCreated", (tab, _, sessionId) => {
  if (sessionId) void pauseRequests(tab, sessionId).catch(ignore);
});

function enableTarget(tab: Tab, sessionId?: string): Promise<unknown>[] {
  const frames = { autoAttach: true, waitForDebuggerOnStart: false, flatten: true, filter: [{ type: "iframe" }] };
  return [
    post(tab, "Page.enable", {}, sessionId),
    post(tab, "Runtime.enable", undefined, sessionId),
    // This makes a request tell which timer sent it.
    post(tab, "Runtime.setAsyncCallStackDepth", { maxDepth: 4 }, sessionId),
    post(tab, "Log.enable", undefined, sessionId),
    post(tab, "Network.enable", { maxTotalBufferSize: 1, maxResourceBufferSize: 1, maxPostDataSize: 1 }, sessionId),
    pauseRequests(tab, sessionId),
    post(tab, "Runtime.addBinding", { name: BINDING }, sessionId),
    post(tab, "Page.addScriptToEvaluateOnNewDocument", { source: PRINT_HOLD, runImmediately: true }, sessionId),
    post(tab, "Target.setAutoAttach", frames, sessionId),
  ];
}

onEvent("Target.attachedToTarget", (tab, { sessionId }) => void Promise.allSettled(enableTarget(tab, sessionId)));

/** An attachment outlives the worker that made it. Switching these off makes Chrome tell its frames again. */
function forgetEarlierWorker(tab: Tab): Promise<unknown>[] {
  return [
    post(tab, "Runtime.disable"),
    post(tab, "Log.disable"),
    post(tab, "Target.setAutoAttach", { autoAttach: false, waitForDebuggerOnStart: false, flatten: true }),
  ];
}

/** Chrome freezes a tab that has been out of sight for long, and its page then runs nothing. */
export const thaw = (tab: Tab): Promise<unknown> =>
  post(tab, "Page.setWebLifecycleState", { state: "active" }).catch(ignore);

/** Leaves `tab.attached` false where Chrome refuses. */
export async function attach(tab: Tab): Promise<void> {
  if (tab.attached) return;
  const refusal = await chrome.debugger.attach({ tabId: tab.id }, "1.3").then(ignore, String);
  if (refusal && !/already attached/i.test(refusal)) return;
  tab.attached = true;
  tab.captured = refusal ? undefined : false;
  const setup = Promise.allSettled([
    ...(refusal ? forgetEarlierWorker(tab) : []),
    ...enableTarget(tab),
    thaw(tab),
    // Without this, a tab in the background draws no frames even when it is captured.
    post(tab, "Emulation.setFocusEmulationEnabled", { enabled: true }),
  ]);
  await tab.race(setup, 2000).catch(ignore);
}

export async function detach(tab: Tab): Promise<void> {
  tab.attached = false;
  await chrome.debugger.detach({ tabId: tab.id }).catch(ignore);
}
