// The hub's event stream. EventSource cannot send a token, so it is read with fetch.
import type { Event } from "../gen/api/types.gen";
import { request } from "./api";

const RETRY_MS = 1500;
/** The hub writes at least every 20 s. */
const SILENCE_MS = 45_000;

interface Follower {
  onOpen: () => void;
  onEvent: (event: Event) => void;
  onLost: () => void;
}

/** Follows events until the signal aborts. After a break it goes on from the last one seen. */
export async function followEvents(follower: Follower, signal: AbortSignal): Promise<void> {
  let after = -1;
  while (!signal.aborted) {
    let open = false;
    try {
      for await (const event of readEvents(after, signal)) {
        after = event.seq ?? (open ? after : 0);
        if (open) follower.onEvent(event);
        else follower.onOpen();
        open = true;
      }
    } catch {
      // Whatever ended the stream, the cure is to open it again.
    }
    if (signal.aborted) return;
    follower.onLost();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function* readEvents(after: number, signal: AbortSignal): AsyncGenerator<Event> {
  const connection = new AbortController();
  const watch = () => setTimeout(() => connection.abort(), SILENCE_MS);
  let silence = watch();
  try {
    const { body } = await request("GET", `/events?after=${after}`, {
      signal: AbortSignal.any([signal, connection.signal]),
    });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
      clearTimeout(silence);
      silence = watch();
      const lines = (rest + read.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data: ")) yield JSON.parse(line.slice("data: ".length));
    }
  } finally {
    clearTimeout(silence);
    connection.abort();
  }
}
