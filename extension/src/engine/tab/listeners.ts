// Tells the page script which elements have pointer listeners, which only the debugger can see.

import { ignore } from "../time";
import { onEvent, post } from "./debugger";
import type { Tab } from "./tab";

const POINTER_EVENTS = new Set(
  "click dblclick contextmenu drop mousedown mouseup pointerdown pointerup mouseenter mouseover".split(" "),
);
/** A node that listens for more kinds of event than this is a framework's root. */
const MAX_EVENT_KINDS = 16;
const MAX_NEW_PER_PASS = 1500;
const PASS_MS = 1500;

/** The page script's world in one frame. */
interface World {
  id: number;
  frameId: string;
  sessionId?: string;
  document?: string;
  marked: Set<number>;
}

const worlds = new WeakMap<Tab, World[]>();

/** The page's own world in each frame. */
const mains = new WeakMap<Tab, Map<string, number>>();

const worldsOf = (tab: Tab): World[] => worlds.get(tab) ?? [];

function drop(tab: Tab, gone: (world: World) => boolean): void {
  worlds.set(
    tab,
    worldsOf(tab).filter((world) => !gone(world)),
  );
}

onEvent("Runtime.executionContextCreated", (tab, { context: { id, origin, auxData } }, sessionId) => {
  const { frameId, isDefault } = auxData as { frameId: string; isDefault: boolean };
  if (isDefault) mains.set(tab, (mains.get(tab) ?? new Map()).set(frameId, id));
  if (isDefault || origin !== location.origin) return;
  drop(tab, (world) => world.frameId === frameId);
  worlds.set(tab, [...worldsOf(tab), { id, frameId, sessionId, marked: new Set() }]);
});
onEvent("Runtime.executionContextDestroyed", (tab, { executionContextId }, sessionId) =>
  drop(tab, (world) => world.sessionId === sessionId && world.id === executionContextId),
);
onEvent("Runtime.executionContextsCleared", (tab, _, sessionId) => drop(tab, (world) => world.sessionId === sessionId));
onEvent("Target.detachedFromTarget", (tab, { sessionId }) => drop(tab, (world) => world.sessionId === sessionId));

/** Calls a function on nodes, in the page script's world. */
async function callOn(tab: Tab, world: World, nodes: number[], functionDeclaration: string): Promise<void> {
  const { id: executionContextId, sessionId } = world;
  const objectGroup = "errand";
  const resolved = await Promise.all(
    nodes.map((backendNodeId) =>
      post(tab, "DOM.resolveNode", { backendNodeId, executionContextId, objectGroup }, sessionId).catch(ignore),
    ),
  );
  const found = resolved.flatMap((node) => (node?.object.objectId ? [{ objectId: node.object.objectId }] : []));
  await post(tab, "Runtime.callFunctionOn", { functionDeclaration, executionContextId, arguments: found }, sessionId);
  void post(tab, "Runtime.releaseObjectGroup", { objectGroup }, sessionId).catch(ignore);
}

async function markIn(tab: Tab, world: World): Promise<void> {
  const { frameId, sessionId, marked } = world;
  // Asking for listeners from any other world can crash the page's process.
  const contextId = mains.get(tab)?.get(frameId);
  world.document ??= (
    await post(tab, "Runtime.evaluate", { expression: "document", contextId }, sessionId)
  ).result.objectId;
  const whole = { objectId: world.document ?? "", depth: -1, pierce: true };
  const { listeners } = await post(tab, "DOMDebugger.getEventListeners", whole, sessionId);
  const fresh = [...Map.groupBy(listeners, (listener) => listener.backendNodeId ?? 0)]
    .filter(([node, own]) => !marked.has(node) && own.some(({ type }) => POINTER_EVENTS.has(type)))
    .filter(([, own]) => new Set(own.map(({ type }) => type)).size <= MAX_EVENT_KINDS)
    .map(([node]) => node)
    .slice(0, MAX_NEW_PER_PASS);
  if (fresh.length === 0) return;
  for (const node of fresh) marked.add(node);
  await callOn(tab, world, fresh, "(...nodes) => { for (const node of nodes) node.errandListens = true; }");
}

/**
 * Covers the frames that have the page script. A reading is still useful without it, so it never fails.
 * False if the page did not answer in time.
 */
export async function markListeners(tab: Tab): Promise<boolean> {
  if (!tab.attached) return true;
  // The round trip also brings in the events that were on their way, such as a world that has just been made.
  const pass = async () => {
    const known = worldsOf(tab);
    await Promise.allSettled(
      known.length > 0 ? known.map((world) => markIn(tab, world)) : [post(tab, "Runtime.getIsolateId")],
    );
    await Promise.allSettled(
      worldsOf(tab)
        .filter((world) => !known.includes(world))
        .map((world) => markIn(tab, world)),
    );
  };
  return tab.race(pass(), PASS_MS).then(
    () => true,
    () => false,
  );
}

/** Hands the page script the input whose file chooser was opened. */
export async function handOverChooser(tab: Tab, frameId: string, node: number): Promise<void> {
  const world = worldsOf(tab).find((candidate) => candidate.frameId === frameId);
  if (world) await callOn(tab, world, [node], "(input) => { globalThis.errandChooser = input; }");
}

/** The debugger's sessions in a tab: the top frame's, and those of frames in other processes. */
export const debuggerSessions = (tab: Tab): (string | undefined)[] => [
  ...new Set([undefined, ...worldsOf(tab).map(({ sessionId }) => sessionId)]),
];
