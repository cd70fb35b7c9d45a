// Opens the side panel, and leaves it what to show. Pages and their scripts cannot reach chrome.storage.session.
import type { Selection } from "../gen/api/types.gen";

/** The manifest's name for the keyboard shortcut. */
export const OPEN_COMMAND = "open-panel";

export interface Handover {
  /** Starts a new chat about it. */
  selection?: Selection;
  conversationId?: string;
  route?: string;
}

export const handoverKey = (windowId: number): string => `handover:${windowId}`;

export function handOver(windowId: number, handover: Handover): Promise<void> {
  return chrome.storage.session.set({ [handoverKey(windowId)]: handover });
}

/** Call it within the user's gesture, which an await loses. Where there is no side panel, a tab stands in. */
export async function showPanel(windowId: number, handover?: Handover): Promise<void> {
  const inTab = () => chrome.tabs.create({ windowId, url: "panel.html" });
  await Promise.all([
    chrome.sidePanel?.open({ windowId }).catch(inTab) ?? inTab(),
    handover && handOver(windowId, handover),
  ]);
}
