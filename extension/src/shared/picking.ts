// What the panel and a frame tell each other while the user points at something. The picker lasts as long as their port.
import type { ListRow, Table } from "../gen/link/types.gen";
import type { Described } from "../page/record/observed";

export const PICKER_PORT = "picker";

export type Wanted = "control" | "value" | "list";

export type Move = "next" | "previous" | "wider" | "narrower" | "take";

/** What the keys do, in the page and in the panel alike. */
export const MOVES: Record<string, Move | undefined> = {
  ArrowDown: "next",
  ArrowUp: "previous",
  ArrowLeft: "wider",
  ArrowRight: "narrower",
  Enter: "take",
};

export interface PickedControl {
  element: Described;
  row?: ListRow;
}

/** It has each way of finding it again that works on this page. */
export interface PickedValue {
  text: string;
  secret?: boolean;
  label?: string;
  element?: Described;
  place?: string;
  /** A name to offer where there is no label. */
  hint: string;
}

export interface PickedList {
  /** With its first rows. */
  table: Table;
  count: number;
  goesOn: boolean;
  /** The page has another list like it, which a run would take. */
  outranked: boolean;
}

export interface Picked {
  login: boolean;
  control?: PickedControl;
  value?: PickedValue;
  list?: PickedList;
}

export interface ToFrame {
  wanted?: Wanted;
  move?: Move;
  /** Another frame has the highlight. */
  leave?: boolean;
}

export interface FromFrame {
  /** What is highlighted, in words. */
  at?: string;
  /** A key was pressed in the page. */
  move?: Move;
  /** The frame has nothing further that way. */
  beyond?: "next" | "previous";
  cancel?: boolean;
  picked?: Picked;
}
