// What every action on a page has before and after it.
import type { Result } from "../../gen/link/types.gen";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { report, UNCHANGED } from "../read/report";
import { look } from "../read/view";
import { watchMessages } from "../receipt/issue";
import { awaitsAnswer } from "../receipt/ledger";
import { BlankPage } from "../tab/frame";
import { tabInfo } from "../tab/holding";
import { awaitLoad, SiteSlow } from "../tab/settle";
import { asksToSignIn } from "../tab/sign-in";
import { DialogOpened, PageFrozen, PageGone } from "../tab/tab";

/** Does an action and reports it. A refusal is reported with whatever has changed, such as the cover that caused it. */
export async function act(run: Run, work: () => Promise<void>): Promise<Result> {
  const { tab } = run;
  if (asksToSignIn(tab)) throw new Refusal("not_ready", "Not done.");
  // The form is still there while its answer is on the way, and could be sent a second time.
  if (awaitsAnswer(tab.id, true)) await awaitLoad(run);
  if (!tab.baseline && !tab.dialog) {
    tab.baseline = await look(tab).catch((error) => (error instanceof BlankPage ? undefined : Promise.reject(error)));
    run.session.seen ??= tab.baseline?.doc;
  }
  await watchMessages(run);
  try {
    await work();
  } catch (error) {
    const interrupted = error instanceof DialogOpened || error instanceof PageGone || !(await tabInfo(tab.id));
    if (interrupted && run.actedAt !== undefined) return report(run);
    if (run.actedAt !== undefined && (error instanceof PageFrozen || error instanceof SiteSlow)) {
      if (awaitsAnswer(tab.id)) return { ok: true, text: "", changed: true };
      throw new Refusal("unknown", `${error.message} The action may have happened.`);
    }
    if (!(error instanceof Refusal) || error.was) throw error;
    run.say(error.message);
    const { text, ...rest } = await report(run);
    return { ...rest, ok: false, fault: error.fault, problem: error.problem, text: text === UNCHANGED ? "" : text };
  }
  return report(run);
}
