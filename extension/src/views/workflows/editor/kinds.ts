// The kinds of step as the editor offers them.
import type { Step } from "../../../gen/api/types.gen";
import { stepKinds } from "../../../gen/step-kinds";

export type Kind = Step["do"];

type Listed = (typeof stepKinds)[number];
type KeyOf<Union> = Union extends unknown ? keyof Union : never;

/** Each entry of the hub's table leaves out the parts that its kind lacks. */
type KindInfo = { [Part in KeyOf<Listed>]?: Extract<Listed, Record<Part, unknown>>[Part] };

const infos = new Map<string, KindInfo>(stepKinds.map((info) => [info.kind, info]));

export const infoOf = (kind: Kind): KindInfo => infos.get(kind) ?? {};

export const GROUPS = {
  page: ["click", "fill", "select", "open", "wait", "accept"],
  read: ["extract", "capture", "set", "read"],
  steer: ["if", "for", "check", "call"],
  result: ["append", "notify", "webhook", "screenshot"],
  model: ["classify", "pick_fields", "model"],
  other: [
    "press",
    "upload",
    "hover",
    "double_click",
    "right_click",
    "middle_click",
    "drag",
    "scroll",
    "dismiss",
    "open_tab",
    "switch_tab",
    "close_tab",
    "find",
    "each",
    "pages",
  ],
} as const satisfies Record<string, Kind[]>;

/** The kinds that name their value, and what it is called at first. */
export const STEMS = {
  extract: "rows",
  for: "row",
  capture: "value",
  set: "value",
  classify: "choice",
  pick_fields: "fields",
} as const;

export const isNamed = (kind: Kind): kind is keyof typeof STEMS => kind in STEMS;
