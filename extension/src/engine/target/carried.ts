// What a workflow carries from a page: a value, or the row that a control is in.

import type { Captured, InRows, ListRow, ValueAt } from "../../gen/link/types.gen";
import type { Control, Handle } from "../../shared/markup";
import { handlesIn } from "../command/refs";
import type { Run } from "../command/run";
import { inEveryFrame, type View } from "../read/view";

const MAX_VALUES = 20;

export async function captured(run: Run, view: View, at: ValueAt): Promise<Captured> {
  const place = at.ref ? run.place(at.ref) : undefined;
  const all = place
    ? await place.frame.call("valuesAt", { handle: place.handle })
    : (await inEveryFrame(view, (frame) => frame.call("valuesAt", at))).flat();
  const found = all.some(({ weak }) => !weak) ? all.filter(({ weak }) => !weak) : all;
  const texts = found.filter(({ secret }) => !secret).map(({ text }) => text);
  return {
    texts: [...new Set(texts)].slice(0, MAX_VALUES),
    secret: found.some(({ secret }) => secret),
    pending: found.some(({ pending }) => pending),
  };
}

/** The row of each control that is in one. */
export async function recordsAround(view: View, controls: Control[], lists: InRows): Promise<Map<Handle, ListRow>> {
  const found = await inEveryFrame(view, (frame) => frame.call("recordsOf", handlesIn(frame, controls), lists));
  return new Map(found.flat());
}
