// Opens a ledger for a command that acts, and ends the command with its receipt.
import type { Op, Receipt } from "../../gen/link/types.gen";
import type { Heard } from "../../page/receipt/watch-messages";
import type { Run } from "../command/run";
import { Frame } from "../tab/frame";
import { watchedTab } from "../tab/tab";
import { ignore, until } from "../time";
import { idOf, latestIn, openLedger } from "./ledger";
import { enterHeard } from "./messages";
import { receiptOf, remarkOn } from "./receipt";

const ARRIVAL_MS = 1000;
const LISTEN_MS = 1000;

/** Every op is named, so that a new one cannot go without a receipt unnoticed. */
const HAS_RECEIPT: Record<keyof Op, boolean> = {
  click: true,
  dialog: true,
  drag: true,
  fill: true,
  gesture: true,
  hover: true,
  navigate: true,
  open_tab: true,
  press: true,
  scroll: true,
  select: true,
  upload: true,
  begin: false,
  close_tab: false,
  console: false,
  download: false,
  end: false,
  extract: false,
  find: false,
  glance: false,
  highlight: false,
  inspect: false,
  layout: false,
  list_tabs: false,
  mark: false,
  read: false,
  receipt: false,
  release: false,
  resolve: false,
  screenshot: false,
  seek: false,
  survey: false,
  switch_tab: false,
  wait: false,
  whole: false,
};

export function openReceipt(run: Run, op: Op): void {
  if (!Object.entries(HAS_RECEIPT).some(([name, has]) => has && op[name as keyof Op])) return;
  const tab = watchedTab(run.session.tabId);
  const opener = op.dialog && tab?.dialog ? latestIn(tab.id) : undefined;
  opener?.actions.push({ id: run.id, at: Date.now() });
  run.ledger = opener ?? openLedger(run.id, tab?.baseline?.url);
}

/** Has every frame that was read note its messages, and watch for new ones. */
export async function watchMessages({ ledger, tab }: Run): Promise<void> {
  if (!ledger) return;
  ledger.origin ??= tab.baseline && new URL(tab.baseline.url).origin;
  const watchIn = (id: number) =>
    tab
      .lineTo(id)
      .ask({ method: "beginAction", args: [idOf(ledger)] })
      .then(({ value }) => enterHeard(value as Heard), ignore);
  const watching = [...new Set([0, ...tab.frameOf.values()])].map(watchIn);
  // An action begins by asking a frame, which answers in order. So where there is only one, nothing need wait.
  if (watching.length > 1) await tab.race(Promise.all(watching), LISTEN_MS).catch(ignore);
}

export async function closeReceipt(run: Run): Promise<Receipt | undefined> {
  const { ledger } = run;
  if (!ledger) return undefined;
  const tab = watchedTab(run.session.tabId);
  if (tab && !tab.dialog && !tab.navigation && !tab.hung && !run.signal.aborted && run.actedAt !== undefined) {
    const justHeard = run.endsWith?.frames.length === 1 && ledger.loading === undefined;
    await until(() => ledger.loading === undefined, run.allow(ARRIVAL_MS));
    const unheard = [...run.frameIds].filter((id) => id !== 0 || !justHeard);
    const asking = unheard.map((id) => new Frame(tab, id).call("heardMessages").then(enterHeard));
    await tab.race(Promise.allSettled(asking), LISTEN_MS).catch(ignore);
  }
  const receipt = receiptOf(run.id);
  const remark = receipt && remarkOn(receipt);
  if (remark) run.say(remark);
  return receipt;
}
