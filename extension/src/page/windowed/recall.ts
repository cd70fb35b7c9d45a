// Scrolls to the row of a control that was found out of view, and lets its handle name what is drawn there.
import type { Handle } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { flatDescendants } from "../dom/dom";
import { drawnElementOf, handleOf, handOver, takeAway, verified } from "../dom/handles";
import { reusedRowOf } from "../dom/reused-rows";
import { windowedLists } from "./detect";
import { drawn, shownPart } from "./drawing";
import type { WindowedList } from "./list";
import { moveTo, offsetOf } from "./move";
import { isAt, locator, parked, type Spot, spotsIn } from "./spots";

/** How many views away a row is looked for, since a list corrects the heights that it had guessed. */
const NEARBY = [0, 1, -1];
const RECALL_MS = 2500;

/** The latest recall of each handle, which the other calls of the same action wait for. */
const recalls = new Map<Handle, Promise<void>>();

/** An action may have changed the row's text. The handle's own check then decides. */
function isStillThere(handle: Handle, { row }: Spot): boolean {
  const band = row.list.draw().moving.find((other) => isAt(row, other));
  const inside = band?.row.flatMap((el) => [el, ...flatDescendants(el)]) ?? [];
  return inside.some((el) => handleOf(el) === handle);
}

async function scrollTo(spot: Spot): Promise<HTMLElement | undefined> {
  const { list, band, left } = spot.row;
  const { pane, across } = list;
  const [fromTop, fromLeft] = [offsetOf(pane), across?.scrollLeft ?? 0];
  const limit = AbortSignal.timeout(RECALL_MS);
  const now = { loading: false, stopped: false };
  limit.onabort = () => (now.stopped = true);
  for (const views of NEARBY) {
    if (across) await moveTo(across, true, left);
    await moveTo(pane, false, band.y + (views - 0.4) * pane.clientHeight);
    await drawn(list, now);
    const el = locator(list)(spot);
    if (el) return el;
    if (now.stopped) break;
  }
  if (across) await moveTo(across, true, fromLeft);
  await moveTo(pane, false, fromTop);
  return undefined;
}

/** Scrolling to an element that is drawn beyond the view could give it to another row. */
function liesBeyond(list: WindowedList, el: HTMLElement): boolean {
  const { top, bottom } = shownPart(list);
  const box = el.getBoundingClientRect();
  const middle = box.top + box.height / 2;
  return list.hidesRows && list.pane.contains(el) && (middle < top || middle > bottom);
}

function parkIfBeyond(handle: Handle): void {
  const el = drawnElementOf(handle);
  const list = el && reusedRowOf(el) && windowedLists().find(({ rack }) => rack.contains(el));
  if (!list || !liesBeyond(list, verified(handle))) return;
  const spot = spotsIn(list).find((one) => one.handle === handle)?.spot;
  if (spot) parked.set(handle, spot);
}

async function bringBack(handle: Handle, spot: Spot): Promise<void> {
  const { list } = spot.row;
  const drawnNow = locator(list)(spot);
  const inView = drawnNow && !liesBeyond(list, drawnNow) ? drawnNow : undefined;
  if (!drawnNow && isStillThere(handle, spot)) return;
  const el = inView ?? (list.pane.isConnected ? await scrollTo(spot) : undefined);
  takeAway(handle);
  if (!el) throw new Refusal("not_found", "That ref is stale: its row has changed or moved. Use find_in_page again.");
  handOver(handle, el);
}

/** Comes before each call. An action begins with a description, and a mere look at what is displayed moves nothing. */
export function recall(method: string, handle: unknown): Promise<void> | undefined {
  const begins = method === "describe" || method === "forGate";
  if (begins && !parked.has(String(handle))) parkIfBeyond(String(handle));
  const spot = typeof handle === "string" && method !== "isDisplayed" ? parked.get(handle) : undefined;
  if (!spot) return undefined;
  const key = String(handle);
  const earlier = recalls.get(key);
  if (!earlier || begins)
    recalls.set(
      key,
      Promise.allSettled([earlier]).then(() => bringBack(key, spot)),
    );
  return recalls.get(key);
}
