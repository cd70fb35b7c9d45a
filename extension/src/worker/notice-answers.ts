// Lets the user answer the approval of an action from its notification.
import { ignore } from "../engine/time";
import type { Decision } from "../gen/api/types.gen";
import type { Notice } from "../gen/link/types.gen";
import { askHub } from "./hub";

const ANSWER_MS = 15_000;
const keyOf = (notificationId: string): string => `approval:${notificationId}`;

/** Notes which approval a notice is about, if any, and returns what its notification then needs. */
export async function answerable({
  task_id,
  approval_id,
}: Notice): Promise<Partial<chrome.notifications.NotificationOptions>> {
  if (!approval_id) return chrome.storage.session.remove(keyOf(task_id)).then(() => ({}));
  await chrome.storage.session.set({ [keyOf(task_id)]: approval_id });
  const buttons = ["noticeApprove", "noticeRefuse"].map((name) => ({ title: chrome.i18n.getMessage(name) }));
  return { buttons, requireInteraction: true };
}

/** An approval from here has the narrowest scope. One that does not reach the hub stays pending, as the badge shows. */
export async function answerNotice(notificationId: string, button: number): Promise<void> {
  const key = keyOf(notificationId);
  const { [key]: id } = await chrome.storage.session.get<Record<string, string>>(key);
  if (!id) return;
  const decision: Decision = { approve: button === 0 };
  await askHub(`/approvals/${encodeURIComponent(id)}`, decision, ANSWER_MS).catch(ignore);
}
