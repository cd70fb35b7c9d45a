// A page's blocks and its main table, for a task's draft. It tells the session nothing, so what the page has done by
// itself is still news in the next reply.

import type { Result } from "../../gen/link/types.gen";
import type { Run } from "../command/run";
import { inEveryFrame, look } from "./view";

const MAX_BLOCKS = 1000;

export async function glance(run: Run): Promise<Result> {
  const view = await look(run.tab, true);
  const frames = await inEveryFrame(view, (frame) => frame.call("whole", ""));
  const lists = await inEveryFrame(view, (frame) => frame.call("extract", null, { link: true }));
  const [main] = lists.filter(({ menu }) => !menu).sort((a, b) => b.score - a.score);
  const blocks = frames.flatMap((frame) => frame.blocks ?? []).slice(0, MAX_BLOCKS);
  const goesOn = main && (main.pager.next || main.pager.back);
  return { ok: true, text: "", content: { blocks, lines: [] }, table: main?.table, pager: { pages: goesOn ? 2 : 1 } };
}
