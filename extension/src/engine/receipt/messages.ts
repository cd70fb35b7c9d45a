// Enters in the ledgers what pages say, and follows an action to the pages and the tabs that it leads to.
import type { Heard } from "../../page/receipt/watch-messages";
import { callPage } from "../../shared/page-call";
import { allLedgers, idOf, isLive, type Ledger, latestIn, ledgerOf, save, whenLoaded, writes } from "./ledger";

const MAX_KNOWN = 200;
const MAX_DOCUMENTS = 10;

type InFrame = { tabId: number; frameId: number };

/** A document tells all that it has each time, so it can also take back what was only there during typing. */
export function enterHeard(heard: Heard | null | undefined): void {
  const ledger = heard && ledgerOf(heard.action);
  if (
    !heard ||
    !ledger ||
    (heard.messages.length + heard.known.length === 0 && !heard.submitted && !ledger.messages[heard.doc])
  )
    return;
  ledger.known = [...new Set([...ledger.known, ...heard.known])].slice(0, MAX_KNOWN);
  ledger.submitted ||= heard.submitted;
  const hasRoom = heard.doc in ledger.messages || Object.keys(ledger.messages).length < MAX_DOCUMENTS;
  if (hasRoom && (isLive(ledger) || heard.arrived)) ledger.messages[heard.doc] = heard.messages;
  save(ledger);
}

const loadingIn = (tabId: number): Ledger[] => allLedgers().filter(({ loading }) => loading === tabId);

function stopLoading(ledgers: Ledger[]): void {
  for (const ledger of ledgers) {
    ledger.loading = undefined;
    save(ledger);
  }
}

/** What a page says is the action's only if something was submitted. Otherwise it is just that page's content. */
async function readArrival({ tabId, frameId }: InFrame): Promise<void> {
  const awaiting = frameId === 0 ? loadingIn(tabId) : [];
  const ledger = awaiting.at(-1) ?? latestIn(tabId);
  if (!ledger || (awaiting.length === 0 && !isLive(ledger))) return;
  const requests = ledger.sent.length;
  if (ledger.submitted || ledger.sent.some((sent) => writes(sent) && !sent.routine)) {
    const heard = await callPage(tabId, { method: "watchMessages", args: [idOf(ledger), ledger.known] }, frameId);
    enterHeard(heard as Heard | undefined);
  }
  const goesOn = ledger.sent.slice(requests).some(({ form, state }) => form && state === "pending");
  if (!goesOn) stopLoading(awaiting);
}

function noteCommitted({ tabId, frameId }: InFrame): void {
  const ledger = latestIn(tabId);
  if (!ledger || frameId !== 0 || ledger.left || tabId !== ledger.tabIds[0]) return;
  ledger.left = true;
  save(ledger);
}

/** A navigation that gives way to another ends in an error too. */
function noteNoPage({ tabId, frameId, timeStamp }: InFrame & { timeStamp: number }): void {
  const overtaken = ({ sent }: Ledger) =>
    sent.some(({ form, state, at }) => form && state === "pending" && at > timeStamp);
  if (frameId === 0) stopLoading(loadingIn(tabId).filter((ledger) => !overtaken(ledger)));
}

function noteOpenedTab({ sourceTabId, tabId }: { sourceTabId: number; tabId: number }): void {
  const ledger = latestIn(sourceTabId);
  if (!ledger || !isLive(ledger)) return;
  ledger.tabIds.push(tabId);
  save(ledger);
}

export function hearMessages(): void {
  const { webNavigation, runtime, tabs } = chrome;
  runtime.onMessage.addListener((message: { heard?: Heard } | null, { tab }) => {
    const heard = message?.heard;
    if (!heard || tab?.id === undefined) return;
    void whenLoaded<number>((tabId) => {
      const tabIds = ledgerOf(heard.action)?.tabIds ?? [];
      if (tabIds.length === 0 || tabIds.includes(tabId)) enterHeard(heard);
    })(tab.id);
  });
  webNavigation.onCommitted.addListener(whenLoaded(noteCommitted));
  webNavigation.onDOMContentLoaded.addListener(whenLoaded(readArrival));
  webNavigation.onErrorOccurred.addListener(whenLoaded(noteNoPage));
  webNavigation.onCreatedNavigationTarget.addListener(whenLoaded(noteOpenedTab));
  tabs.onRemoved.addListener(whenLoaded((tabId: number) => stopLoading(loadingIn(tabId))));
}
