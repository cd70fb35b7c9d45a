// Follows a frame's way through the lists that draw only what is in view.
import type { Run } from "../command/run";
import type { Frame } from "../tab/frame";
import { isWorking } from "../tab/settle";

/** What is left of the command's time for putting the view back, and for the reply. */
const RETURN_MS = 7000;
/** A page that has had a request under way for this long always has one. */
const ALWAYS_BUSY_MS = 6000;

/** The time at which to stop, with what has been read by then. */
export const sweepEnd = (run: Run, ms: number): number => Date.now() + run.allow(ms + RETURN_MS) - RETURN_MS;

/** Waits for the job that the frame has begun. A stop still lets it put the view back. */
export async function swept<Result>(run: Run, frame: Frame, end: number): Promise<Result> {
  const began = Date.now();
  let calmAt = began;
  for (;;) {
    const working = isWorking(run.tab, began);
    if (!working) calmAt = Date.now();
    const loading = working && Date.now() - calmAt < ALWAYS_BUSY_MS;
    const done = await frame.call("sweepOn", { loading, stopped: run.signal.aborted || Date.now() > end });
    run.signal.throwIfAborted();
    if (done) return done.result as Result;
  }
}
