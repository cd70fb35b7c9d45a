// Shows what the popup, "Ask Errand" or the keyboard shortcut opened the panel for.
import { go } from "../lib/route";
import { type Handover, handoverKey } from "../shared/handover";
import { useSelection } from "../state/selection";
import { focusGoal } from "../views/chat/composer";
import { showChat } from "../views/history";

export async function takeHandovers(): Promise<void> {
  const key = handoverKey((await chrome.windows.getCurrent()).id ?? chrome.windows.WINDOW_ID_NONE);
  async function take() {
    const { [key]: handover } = await chrome.storage.session.get<Record<string, Handover>>(key);
    if (!handover) return;
    await chrome.storage.session.remove(key);
    show(handover);
  }
  chrome.storage.session.onChanged.addListener((changes) => changes[key]?.newValue && void take());
  await take();
}

function show({ selection, conversationId, route = "chat" }: Handover): void {
  if (selection || conversationId) showChat(conversationId);
  else go(route);
  if (selection) useSelection.setState({ selection });
  // The chat may not be on screen before the next frame.
  requestAnimationFrame(focusGoal);
}
