// Sends each op to its code, with the session's tab made ready for those that need one.
import type { Op, Result } from "../gen/link/types.gen";
import { Refusal } from "../shared/refusal";
import { begin } from "./act/begin-end";
import { fill, select } from "./act/forms";
import { click, drag, gesture, highlight, hover, pressKey, scroll } from "./act/gestures";
import { answerDialog, navigate } from "./act/navigation";
import { closeTab, listTabs, noteSight, openTab, switchTab } from "./act/tabs";
import { upload } from "./act/upload";
import type { Run } from "./command/run";
import { release } from "./hold/release";
import { extract } from "./read/extract";
import { glance } from "./read/glance";
import { layout } from "./read/layout";
import { consoleLogs, find, read } from "./read/read-page";
import { screenshot } from "./read/screenshot";
import { wait } from "./read/wait";
import { whole } from "./read/whole";
import { download } from "./tab/downloads";
import { withinFence } from "./tab/fence";
import { isInHand, takeUp } from "./tab/holding";
import { resolve, survey } from "./target/find-target";
import { inspect, mark } from "./target/gate-facts";
import { seek } from "./target/replay-candidates";

function withoutTab(run: Run, op: Op): (() => Promise<Result>) | undefined {
  const { begin: start, open_tab, switch_tab, close_tab, inspect: inspected, download: kept } = op;
  if (inspected) return () => inspect(run, inspected);
  if (op.release) return release.bind(null, run, op.release);
  if (kept) return () => download(run, kept);
  if (start) return () => begin(run, start);
  if (open_tab) return () => openTab(run, open_tab.url);
  if (switch_tab) return () => switchTab(run, switch_tab.tab);
  if (close_tab) return () => closeTab(run, close_tab.tab);
  return op.list_tabs && (() => listTabs(run));
}

function inTab(run: Run, op: Op): Promise<Result> {
  if (op.dialog) return answerDialog(run, op.dialog);
  run.tab.check();
  if (op.resolve) return resolve(run, op.resolve);
  if (op.seek) return seek(run, op.seek);
  if (op.survey) return survey(run, op.survey.refs);
  if (op.mark) return mark(run, op.mark.ref);
  if (op.read) return read(run, op.read.part);
  if (op.whole) return whole(run, op.whole);
  if (op.glance) return glance(run);
  if (op.layout) return layout(run);
  if (op.find) return find(run, op.find);
  if (op.extract) return extract(run, op.extract);
  if (op.console) return consoleLogs(run);
  if (op.screenshot) return screenshot(run);
  if (op.wait) return wait(run, op.wait);
  if (op.click) return click(run, op.click);
  if (op.gesture) return gesture(run, op.gesture);
  if (op.hover) return hover(run, op.hover.ref ?? 0);
  if (op.drag) return drag(run, op.drag);
  if (op.press) return pressKey(run, op.press);
  if (op.scroll) return scroll(run, op.scroll);
  if (op.highlight) return highlight(run, op.highlight.ref ?? 0);
  if (op.fill) return fill(run, op.fill);
  if (op.select) return select(run, op.select);
  if (op.upload) return upload(run, op.upload);
  if (op.navigate) return navigate(run, op.navigate);
  throw new Refusal("other", "This extension does not know that command. Update it from the hub's admin page.");
}

export async function perform(run: Run, op: Op): Promise<Result> {
  const tabless = withoutTab(run, op);
  // Resolving refs changes nothing, so in a tab that is in hand it need not wait for Chrome's word on the tab.
  if (op.resolve?.targets.every(({ ref }) => ref) && !op.resolve.meaning && isInHand(run)) {
    const [, result] = await Promise.all([takeUp(run), inTab(run, op)]);
    return result;
  }
  await (tabless ? noteSight(run) : takeUp(run));
  return withinFence(run, tabless ?? (() => inTab(run, op)));
}
