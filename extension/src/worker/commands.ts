// Runs the hub's commands: each under its deadline, each at most once where it asks for that.
import { DIRECT } from "../engine/command/sessions";
import { execute, keepOnly } from "../engine/engine";
import type { Command, Result } from "../gen/link/types.gen";
import { forget, once, recordedSessions } from "./once";

/** How long an aborted op has to say what it did, before its outcome counts as unknown. */
const GRACE_MS = 1000;

const running = new Map<string, { result: Promise<Result>; controller: AbortController }>();

/** Never rejects. A repeat of a command that is still running shares its result. */
export function runCommand(command: Command): Promise<Result> {
  const underWay = running.get(command.id);
  if (underWay) return underWay.result;
  const controller = new AbortController();
  const run = () => executeInTime(command, controller);
  const result = (command.once ? once(command, run) : run())
    .catch((error: unknown) => interrupted(command, `failed (${String(error)})`))
    .finally(async () => {
      running.delete(command.id);
      if (command.op.end) await forget(command.session);
    });
  running.set(command.id, { result, controller });
  return result;
}

export function cancelCommand(id: string): void {
  running.get(id)?.controller.abort(new DOMException("The task was stopped.", "AbortError"));
}

/** Ends the sessions whose tasks ended while this browser was away. */
export async function endSessionsExcept(live: string[]): Promise<void> {
  const kept = [...live, DIRECT];
  await keepOnly(kept);
  await Promise.all((await recordedSessions()).filter((session) => !kept.includes(session)).map(forget));
}

async function executeInTime(command: Command, controller: AbortController): Promise<Result> {
  const deadline = setTimeout(
    () => controller.abort(new DOMException("The page took too long.", "TimeoutError")),
    command.timeout_ms,
  );
  const abandoned = new Promise<Result>((resolve) => {
    controller.signal.addEventListener("abort", () =>
      setTimeout(resolve, GRACE_MS, interrupted(command, "did not finish in time")),
    );
  });
  try {
    return await Promise.race([execute(command, controller.signal), abandoned]);
  } finally {
    clearTimeout(deadline);
  }
}

function interrupted(command: Command, how: string): Result {
  return command.once
    ? {
        ok: false,
        fault: "unknown",
        text: `The action ${how}, so it may or may not have happened. Look at the page before trying it again.`,
      }
    : { ok: false, fault: "other", text: `The command ${how}.` };
}
