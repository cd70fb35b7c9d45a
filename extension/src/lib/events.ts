// The hub's events, over a WebSocket: a browser opens only six plain HTTP connections to a host, and a stream in each
// of six tabs would leave none for requests. Where a proxy does not pass the socket on, the stream stands in.
import type { Event } from "../gen/api/types.gen";
import { api, openSocket, request } from "./api";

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
  for (let again = false; !signal.aborted; again = true) {
    let open = false;
    try {
      // Chrome delays every socket of a process in which many have failed, the worker's too.
      if (again) await api("GET", "/me");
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
    const path = `/events?after=${after}`;
    const ending = AbortSignal.any([signal, connection.signal]);
    const reader = (await socketText(path, ending).catch(() => streamText(path, ending)))?.getReader();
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

/** Rejects if the socket does not open. */
function socketText(path: string, signal: AbortSignal): Promise<ReadableStream<string>> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const socket = openSocket(path);
    const text = new ReadableStream<string>({
      start(stream) {
        function end() {
          signal.removeEventListener("abort", end);
          socket.onmessage = null;
          socket.onclose = null;
          socket.close();
          stream.close();
          reject(new Error("The socket did not open."));
        }
        socket.onmessage = ({ data }) => stream.enqueue(data);
        socket.onclose = end;
        signal.addEventListener("abort", end);
      },
    });
    socket.onopen = () => resolve(text);
  });
}

async function streamText(path: string, signal: AbortSignal): Promise<ReadableStream<string> | undefined> {
  const { body } = await request("GET", path, { signal });
  return body?.pipeThrough(new TextDecoderStream());
}
