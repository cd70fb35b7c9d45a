// The values of this frame that a capture could mean.
import type { ValueAt } from "../../gen/link/types.gen";
import type { Handle } from "../../shared/markup";
import { verified } from "../dom/handles";
import { labelled } from "./labelled";
import { elementsAt } from "./place";
import { type Shown, shownIn } from "./shown";

export function valuesAt({ label, place, handle }: ValueAt & { handle?: Handle }): Shown[] {
  if (label) return labelled(label).map(({ nodes: _, ...shown }) => shown);
  const elements = handle ? [verified(handle)] : elementsAt(place ?? "");
  return elements.map((el) => shownIn([el]));
}
