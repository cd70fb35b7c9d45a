// What the hub's gate asks of a tab before it decides, and the mark on an element that waits for approval.

import type { Inspect, Inspection, Result } from "../../gen/link/types.gen";
import { Refusal } from "../../shared/refusal";
import { numbered } from "../act/tabs";
import type { Run } from "../command/run";
import { DIRECT } from "../command/sessions";
import { inEveryFrame, look } from "../read/view";
import { Frame } from "../tab/frame";
import { activeTab, tabInfo, takeUp } from "../tab/holding";
import { watchedTab } from "../tab/tab";
import { ignore } from "../time";

const MAX_TEXT = 2_000_000;
const MAX_LINKS = 5000;

async function contentOf(run: Run): Promise<Inspection> {
  await takeUp(run);
  const view = await look(run.tab).catch((error) =>
    error instanceof Refusal && /^(restricted|navigation)$/.test(error.fault) ? undefined : Promise.reject(error),
  );
  const frames = view ? await inEveryFrame(view, (frame) => frame.call("exposed")) : [];
  const text = frames.map((frame) => frame.text).join("\n");
  return {
    text: text.slice(0, MAX_TEXT).toWellFormed(),
    links: [...new Set(frames.flatMap((frame) => frame.links))].slice(0, MAX_LINKS),
  };
}

export async function inspect(run: Run, { tab: number, content }: Inspect): Promise<Result> {
  const { session } = run;
  const info =
    (await tabInfo(number ? await numbered(run, number) : session.tabId)) ??
    (session.id === DIRECT ? await activeTab() : undefined);
  if (!info) return { ok: true, text: "" };
  const dialog = watchedTab(info.id)?.dialog;
  const asks = dialog?.type === "confirm" || dialog?.type === "prompt";
  return {
    ok: true,
    text: "",
    page: { url: info.url || (info.pendingUrl ?? ""), title: info.title ?? "", dialog: dialog !== undefined },
    inspection: {
      own: session.own.includes(info.id ?? -1),
      dialog: asks ? dialog.message.slice(0, 500).toWellFormed() : undefined,
      ...(content && (await contentOf(run))),
    },
  };
}

export async function mark(run: Run, ref: number | undefined): Promise<Result> {
  const frameIds = new Set(run.tab.frameOf.values());
  await Promise.all([...frameIds].map((id) => new Frame(run.tab, id).call("unhold").catch(ignore)));
  if (ref) {
    const { frame, handle } = run.place(ref);
    await frame.call("highlight", handle, true);
  }
  return { ok: true, text: "" };
}
