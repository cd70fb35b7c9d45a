// Runs one job that goes through lists. It takes longer than a call may, so the worker asks how far it is.
import { lineage } from "../dom/dom";
import { type Circumstances, drawn } from "./drawing";
import type { WindowedList } from "./list";
import { isPage, moveTo, offsetOf, viewOf } from "./move";
import { keepRefs } from "./spots";
import { type Reading, Walk, type Walked } from "./walk";

const SLICE_MS = 100;
/** A job that nobody asks about for this long has lost its worker. */
const ABANDONED_MS = 10_000;

export type Through = <T>(list: WindowedList, reading: Reading<T>) => Promise<Walked<T>>;

let job: { now: Circumstances; result: Promise<unknown> } | undefined;
let abandonment: ReturnType<typeof setTimeout> | undefined;

/** Goes through a list, and puts the view and the refs back. */
async function through<T>(list: WindowedList, reading: Reading<T>, now: Circumstances): Promise<Walked<T>> {
  const { pane, across } = list;
  const giveRefsBack = keepRefs(list);
  const outer = lineage(pane)
    .slice(1)
    .map((el) => ({ el, left: el.scrollLeft, top: el.scrollTop }));
  const [top, left] = [offsetOf(pane), across?.scrollLeft ?? 0];
  const view = viewOf(pane);
  // An editor draws nothing new while it is off the screen.
  if (!isPage(pane) && (view.top < 0 || view.bottom > innerHeight))
    pane.scrollIntoView({ block: "nearest", behavior: "instant" });
  const walk = new Walk(list, reading, now);
  try {
    return await walk.run();
  } finally {
    await moveTo(pane, false, top + walk.addedAbove);
    if (across) await moveTo(across, true, left);
    await drawn(list, { loading: false, stopped: false });
    for (const { el, ...place } of outer) el.scrollTo({ ...place, behavior: "instant" });
    giveRefsBack();
  }
}

function stopIfAbandoned(now: Circumstances): void {
  clearTimeout(abandonment);
  abandonment = setTimeout(() => (now.stopped = true), ABANDONED_MS);
}

export function beginSweep(work: (through: Through) => Promise<unknown>): void {
  const now = { loading: false, stopped: false };
  const earlier = job;
  if (earlier) earlier.now.stopped = true;
  const result = Promise.allSettled([earlier?.result]).then(() => work((list, reading) => through(list, reading, now)));
  job = { now, result };
  stopIfAbandoned(now);
}

/** The job's result, or null while it runs. */
export async function sweepOn(now: Circumstances): Promise<{ result: unknown } | null> {
  if (!job) throw new Error("no list is being gone through");
  job.now.loading = now.loading;
  job.now.stopped ||= now.stopped;
  stopIfAbandoned(job.now);
  const pause = new Promise<null>((resolve) => setTimeout(resolve, SLICE_MS, null));
  const done = await Promise.race([job.result.then((result) => ({ result })), pause]);
  if (done) job = undefined;
  return done;
}
