// Gives a file to a field, to the chooser that a click opens, or else to a zone that takes drops.
import type { File as HubFile, Result, Upload } from "../../gen/link/types.gen";
import { label, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { UNCHANGED } from "../read/report";
import { writes } from "../receipt/ledger";
import { handOverChooser } from "../tab/listeners";
import { PageGone } from "../tab/tab";
import { until } from "../time";
import { act } from "./action";
import { dropFile } from "./drop";
import { type Aimed, aimedAt, catchingChoosers, clickOn, ready } from "./pointer";

const CHOOSER_MS = 2000;

/** Says whether a click has opened a chooser. The page script then has its input. */
async function openChooser(run: Run, target: Aimed): Promise<boolean> {
  const chooser = await catchingChoosers(run, async (opened) => {
    await clickOn(run, target);
    await until(opened, run.allow(CHOOSER_MS), run.signal);
    return opened();
  });
  if (!chooser?.backendNodeId) return false;
  await handOverChooser(run.tab, chooser.frameId, chooser.backendNodeId);
  return true;
}

/** The sentence stands if the page goes away meanwhile, as one does that sends its form at once. */
async function handOver(run: Run, sentence: string, give: () => Promise<void>): Promise<void> {
  run.commit();
  run.say(sentence);
  await give().catch((error) => {
    if (error instanceof Refusal && !(error instanceof PageGone)) run.unsay(sentence);
    throw error;
  });
}

async function drop(run: Run, target: Aimed, file: HubFile): Promise<void> {
  const { inner } = await ready(run, target);
  await handOver(run, `Dropped ${quote(file.name)} on ${label(target)}.`, async () => {
    if (await dropFile(target.frame, inner, file)) return;
    const why = run.tab.attached
      ? `${label(target)} was clicked, but asked for no file, and it takes no drop.`
      : "Not done: the debugger is blocked here, so a file chooser cannot be answered.";
    throw new Refusal("fill", why);
  });
}

export async function upload(run: Run, { ref, file }: Upload): Promise<Result> {
  const result = await act(run, async () => {
    const target = await aimedAt(run, ref);
    const { frame, handle } = target;
    const direct = await frame.call("hasFileInput", handle);
    if (!direct && !(run.tab.attached && (await openChooser(run, target)))) return drop(run, target, file);
    await handOver(run, `Gave ${quote(file.name)} to ${label(target)}.`, () =>
      frame.call("giveFile", direct ? handle : null, file),
    );
    run.changed = true;
  });
  // Many pages accept every drop, only to keep the browser from opening the file.
  if (result.text !== UNCHANGED || run.ledger?.sent.some((sent) => writes(sent) && !sent.routine)) return result;
  return { ok: false, fault: "unknown", text: "Nothing shows that the page took it." };
}
