const POLL_MS = 10;

export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort, { once: true });
    setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, ms);
  });
}

/** Says whether the condition came to hold in time. */
export async function until(holds: () => unknown, ms: number, signal?: AbortSignal): Promise<boolean> {
  const end = Date.now() + ms;
  while (!holds()) {
    if (Date.now() >= end) return false;
    await sleep(POLL_MS, signal);
  }
  return true;
}

/** For work whose failure changes nothing, such as tidying a tab that may be gone. */
export const ignore = (): undefined => undefined;
