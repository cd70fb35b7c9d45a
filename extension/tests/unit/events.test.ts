import { expect, onTestFinished, test, vi } from "vitest";
import type { Event } from "../../src/gen/api/types.gen";
import { setHub } from "../../src/lib/api";
import { followEvents } from "../../src/lib/events";

/** Stands for the browser's. It opens and plays the next of the scripts, or without one fails to open. */
function stubSockets(...scripts: string[][]) {
  const opened: { address: string; protocols: string[] }[] = [];
  class Socket {
    onopen?: () => void;
    onmessage?: (message: { data: string }) => void;
    onclose?: () => void;
    constructor(address: string, protocols: string[]) {
      opened.push({ address, protocols });
      const script = scripts.shift();
      queueMicrotask(() => {
        if (script) this.onopen?.();
        for (const data of script ?? []) this.onmessage?.({ data });
        this.onclose?.();
      });
    }
    close() {}
  }
  vi.stubGlobal("WebSocket", Socket);
  onTestFinished(() => void vi.unstubAllGlobals());
  setHub({ url: "http://hub.test", token: "secret" });
  return opened;
}

test("events come over a socket, which holds none of the browser's six connections", async () => {
  const opened = stubSockets(['data: {"seq":3}\n\n', 'data: {"seq":4,"changed":"browsers"}\n\n']);
  const fetching = vi.fn();
  vi.stubGlobal("fetch", fetching);
  const following = new AbortController();
  const onEvent = vi.fn(() => following.abort());
  await followEvents({ onEvent, onOpen() {}, onLost() {} }, following.signal);
  expect(onEvent).toHaveBeenCalledExactlyOnceWith({ seq: 4, changed: "browsers" });
  expect(opened).toEqual([
    { address: "ws://hub.test/api/v1/events?after=-1", protocols: ["errand.events", "errand.token.secret"] },
  ]);
  expect(fetching).not.toHaveBeenCalled();
});

test("where no socket opens, the stream is read across any cut, and resumes after the last whole event", async () => {
  const replies = [
    'data: {}\n\n:\n\ndata: {"seq":4,"changed":"browsers"}\n\ndata: {"draft":{"text":"thé"}}\n\ndata: {"seq":5,"cha',
    'data: {"seq":4}\n\ndata: {"seq":5,"changed":"settings"}\n\n',
  ];
  const asked: string[] = [];
  stubSockets();
  vi.stubGlobal("fetch", async (url: string) => {
    if (url.endsWith("/me")) return Response.json({});
    asked.push(url.replace("http://hub.test", ""));
    const bytes = new TextEncoder().encode(replies.shift());
    return new Response(
      new ReadableStream({
        start(stream) {
          for (const byte of bytes) stream.enqueue(Uint8Array.of(byte));
          stream.close();
        },
      }),
    );
  });
  const seen: (Event | string)[] = [];
  const following = new AbortController();
  const onEvent = (event: Event) => seen.push(event) && event.seq === 5 && following.abort();
  await followEvents({ onEvent, onOpen: () => seen.push("open"), onLost: () => seen.push("lost") }, following.signal);
  expect(asked).toEqual(["/api/v1/events?after=-1", "/api/v1/events?after=4"]);
  expect(seen).toMatchObject(["open", { seq: 4 }, { draft: { text: "thé" } }, "lost", "open", { seq: 5 }]);
}, 30_000);
