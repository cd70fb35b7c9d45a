// All of a page's text at once, for a watch to compare.

import type { Result, Whole } from "../../gen/link/types.gen";
import { clip, unmarked } from "../../shared/markup";
import type { Run } from "../command/run";
import { observe } from "./report";
import { inEveryFrame } from "./view";

const MAX_CHARS = 1_000_000;

function bounded(lines: string[]): string[] {
  return clip(lines.filter(Boolean).join("\n"), MAX_CHARS).toWellFormed().split("\n").filter(Boolean);
}

export async function whole(run: Run, { selector = "" }: Whole): Promise<Result> {
  const view = await observe(run);
  const frames = await inEveryFrame(view, (frame) => frame.call("whole", selector));
  const lines = bounded(view.lines.map(unmarked));
  return {
    ok: true,
    text: `Read ${lines.length} line${lines.length === 1 ? "" : "s"}.`,
    content: {
      lines,
      selected: bounded(frames.flatMap((frame) => frame.selected)),
      password: frames.some((frame) => frame.password),
      status: frames[0]?.status,
    },
  };
}
