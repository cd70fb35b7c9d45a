// The ways of clicking.
import type { Gesture } from "../gen/link/types.gen";

export type Clicks = Pick<Gesture, "button" | "count">;

export const ONE_CLICK: Clicks = { button: "left", count: 1 };

/** Each button's number in a mouse event, and its bit among those that are held. */
export const BUTTONS = { left: { button: 0, bit: 1 }, middle: { button: 1, bit: 4 }, right: { button: 2, bit: 2 } };
