// Tells the user, whose panel may be closed, that a task waits for them: a notification each, and a count on the icon.
import { ignore } from "../engine/time";
import type { Notice } from "../gen/link/types.gen";
import { showPanel } from "../shared/handover";
import { showNews } from "./news";
import { answerable } from "./notice-answers";
import { wordsOf } from "./notice-words";

const ORANGE = "#f26b1d";

/** Changes the stored ids of the waiting tasks. They outlast the worker, as the badge and the notifications do. */
async function changeWaiting(change: (waiting: Set<string>) => Promise<unknown>): Promise<void> {
  await navigator.locks.request("notices", async () => {
    const waiting = new Set((await chrome.storage.session.get<{ notices?: string[] }>("notices")).notices);
    await change(waiting);
    await chrome.storage.session.set({ notices: [...waiting] });
    await chrome.action.setBadgeBackgroundColor({ color: ORANGE });
    await chrome.action.setBadgeText({ text: waiting.size > 0 ? String(waiting.size) : "" });
  });
}

/** A notice without a reason withdraws the task's. */
export function showNotice(notice: Notice): Promise<void> {
  const { task_id, news_id, reason } = notice;
  if (news_id) return changeWaiting(() => showNews({ ...notice, task_id: news_id }));
  return changeWaiting(async (waiting) => {
    const answers = await answerable(notice);
    if (!reason) return waiting.delete(task_id) && chrome.notifications.clear(task_id);
    waiting.add(task_id);
    if (notice.schedule_id) return showNews(notice);
    const title = chrome.i18n.getMessage(reason === "waiting_backend" ? "noticeBackend" : "noticeUser");
    // A system may refuse notifications, and the badge must still show.
    await chrome.notifications
      .create(task_id, { ...answers, type: "basic", iconUrl: "icons/128.png", title, message: await wordsOf(notice) })
      .catch(ignore);
  });
}

/** The hub repeats, after its welcome, the notices that still hold. */
export function clearNotices(): Promise<void> {
  return changeWaiting(async (waiting) => {
    await Promise.all([...waiting].map((id) => chrome.notifications.clear(id)));
    waiting.clear();
  });
}

/** The panel opens only within the click's gesture, which a callback keeps and an await loses. */
export function openPanel(): void {
  chrome.windows.getLastFocused((window) => {
    const windowId = window?.id;
    if (chrome.runtime.lastError || windowId === undefined) return void chrome.windows.create({ url: "panel.html" });
    void showPanel(windowId);
    void chrome.windows.update(windowId, { focused: true });
  });
}
