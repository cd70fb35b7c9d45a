import type { Result } from "../gen/link/types.gen";
import type { Control } from "./markup";

export type Fault = NonNullable<Result["fault"]>;

/** A failure that a model should read. It crosses from the page to the worker as its three fields. */
export class Refusal extends Error {
  constructor(
    readonly fault: Fault,
    message: string,
    /** What a stale ref used to name, so that replacements can be offered. */
    readonly was?: Omit<Control, "handle">,
  ) {
    super(message);
  }
}
