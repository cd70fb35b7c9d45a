// All of a page's text at once, for a watch to compare.

import type { Block, Result, Whole } from "../../gen/link/types.gen";
import { clip, unmarked } from "../../shared/markup";
import type { Run } from "../command/run";
import { observe } from "./report";
import { inEveryFrame, lookAsReleased } from "./view";

const MAX_CHARS = 1_000_000;
const MAX_BLOCKS = 50_000;

function bounded(lines: string[]): string[] {
  return clip(lines.filter(Boolean).join("\n"), MAX_CHARS).toWellFormed().split("\n").filter(Boolean);
}

function boundedBlocks(blocks: Block[]): Block[] {
  let room = MAX_CHARS;
  return blocks.slice(0, MAX_BLOCKS).flatMap((block) => {
    if (room <= 0) return [];
    const fits = block.text.length <= room;
    const kept = fits ? block : { text: clip(block.text, room) };
    room -= kept.text.length;
    return [kept];
  });
}

export async function whole(run: Run, { selector = "" }: Whole): Promise<Result> {
  const view = await observe(run);
  const frames = await inEveryFrame(view, (frame) => frame.call("whole", selector));
  const lines = bounded((await lookAsReleased(run.tab)).lines.map(unmarked));
  const blocks = frames.flatMap((frame) => frame.blocks ?? []);
  const isPdf = !selector && blocks.length === 0; // its text is not in the document
  return {
    ok: true,
    text: `Read ${lines.length} line${lines.length === 1 ? "" : "s"}.`,
    content: {
      blocks: boundedBlocks(isPdf ? lines.map((text) => ({ text })) : blocks),
      login: frames[0]?.login ?? (frames.some((frame) => frame.login) ? "box" : undefined),
      login_address: frames[0]?.login_address,
      lines,
      selected: bounded(frames.flatMap((frame) => frame.selected ?? [])),
      password: frames.some((frame) => frame.password),
      status: frames[0]?.status,
    },
  };
}
