// The browser's own dialog for a user name and a password. It takes all input from the page, and is left for the user.
import { type Tab, watchedTab } from "./tab";

/** The browser or a password manager may answer by itself within this time. */
const ANSWER_MS = 500;
const UNANSWERED = "net::ERR_INVALID_AUTH_CREDENTIALS";

export const ASKS_TO_SIGN_IN =
  "The site asks for a user name and password in the browser's own dialog, which only the user can fill in. Ask them to sign in.";

/** When the site last asked, for each address that a page's script has requested. */
const challenges = new WeakMap<Tab, Map<string, number>>();

/** For a page itself, the browser shows an error page behind the dialog. A script's request waits for it. */
export function asksToSignIn(tab: Tab): boolean {
  if (tab.netError === UNANSWERED) return true;
  return [...tab.requests.values()].some(({ url = "", began, answered }) => {
    const asked = challenges.get(tab)?.get(url) ?? 0;
    return answered === undefined && asked > began - ANSWER_MS && Date.now() - asked > ANSWER_MS;
  });
}

function noteChallenge({ tabId, url }: chrome.webRequest.OnAuthRequiredDetails): undefined {
  const tab = watchedTab(tabId);
  if (tab) challenges.set(tab, (challenges.get(tab) ?? new Map()).set(url, Date.now()));
}

export function hearSignIns(): void {
  chrome.webRequest.onAuthRequired.addListener(noteChallenge, { urls: ["http://*/*", "https://*/*"] });
}
