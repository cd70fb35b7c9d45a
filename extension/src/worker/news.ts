// The notification of a schedule's or a workflow's news: a result, a failure or a change.
import { ignore } from "../engine/time";
import type { Notice } from "../gen/link/types.gen";
import { wordsOf } from "./notice-words";

const REMEMBERED = 500;

/** The hub repeats unseen news at every connection, for the badge. Each piece pops up only once. */
export async function showNews(notice: Notice): Promise<void> {
  const { task_id: id, reason = "", title = "" } = notice;
  const { told = [] } = await chrome.storage.local.get<{ told?: string[] }>("told");
  if (told.includes(id)) return;
  await chrome.storage.local.set({ told: [id, ...told].slice(0, REMEMBERED) });
  const headline = [title, chrome.i18n.getMessage(`news_${reason.replace(".", "_")}`)].filter(Boolean).join(": ");
  await chrome.notifications
    .create(id, { type: "basic", iconUrl: "icons/128.png", title: headline, message: await wordsOf(notice) })
    .catch(ignore);
}
