import type { Problem, Result } from "../gen/link/types.gen";
import type { Control } from "./markup";

export type Fault = NonNullable<Result["fault"]>;

/** A failure that a model should read. It crosses from the page to the worker as its fields. */
export class Refusal extends Error {
  /** The same for a person, where there is more to say than the fault does. */
  problem?: Problem;

  constructor(
    readonly fault: Fault,
    message: string,
    /** What a stale ref used to name, so that replacements can be offered. */
    readonly was?: Omit<Control, "handle">,
  ) {
    super(message);
  }

  because(problem: Problem | undefined): this {
    this.problem = problem;
    return this;
  }
}
