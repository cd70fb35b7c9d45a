// The engine's door: what the worker may ask of it.
import type { Command, Result } from "../gen/link/types.gen";

export interface EngineHooks {
  /** The user stopped a session's task, from the badge on the page or from Chrome's debugger bar. */
  onStop(session: string): void;
}

/** Adds the engine's listeners. Call it in the worker's first turn. */
export function startEngine(_hooks: EngineHooks): void {}

/** Does a command's op. `signal` aborts at its deadline or when the hub cancels it. */
export async function execute(_command: Command, _signal: AbortSignal): Promise<Result> {
  return {
    ok: false,
    fault: "other",
    text: "This extension does not know that command. Update it from the hub's admin page.",
  };
}

/** Ends every session but these. */
export async function keepOnly(_sessions: string[]): Promise<void> {}
