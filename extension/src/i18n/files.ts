// What the build writes from the languages, so that the worker and the page script carry no messages.
import type { Catalogue } from "./language";
import { english, languages } from "./messages";

function select(messages: Catalogue, keys: RegExp) {
  return Object.entries(messages).filter(([key]) => keys.test(key));
}

/** Chrome takes a dollar sign for the start of a placeholder. */
function forChrome(messages: Catalogue) {
  const entries = select(messages, /^chrome\./).map(([key, text = ""]) => [
    key.slice("chrome.".length),
    { message: text.replaceAll("$", () => "$$") },
  ]);
  return Object.fromEntries(entries);
}

/** The worker's notifications use these, and so does the hub for what it sends to webhooks. */
const NOTICE_KEYS = /^(approval|argument|chrome|concern|failure|flow\.kind|quoted|step|tool)\b/;

function forNotices(messages: Catalogue) {
  return Object.fromEntries(select({ ...english, ...messages }, NOTICE_KEYS));
}

/** JSON files by their paths in the extension. */
export function filesOf(offered: Record<string, Catalogue> = languages): Record<string, object> {
  const files: Record<string, object> = {};
  const notices: Record<string, Catalogue> = {};
  for (const [tag, messages] of Object.entries(offered)) {
    files[`_locales/${tag.replaceAll("-", "_")}/messages.json`] = forChrome(messages);
    notices[tag] = forNotices(messages);
  }
  return { ...files, "notice-words.json": notices };
}
