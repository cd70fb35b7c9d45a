import { expect, onTestFinished, test, vi } from "vitest";
import type { Event } from "../../src/gen/api/types.gen";
import { followEvents } from "../../src/lib/events";

test("the stream is read across any cut, and resumes after the last whole event", async () => {
  const replies = [
    'data: {}\n\n:\n\ndata: {"seq":4,"changed":"browsers"}\n\ndata: {"draft":{"text":"thé"}}\n\ndata: {"seq":5,"cha',
    'data: {"seq":4}\n\ndata: {"seq":5,"changed":"settings"}\n\n',
  ];
  const asked: string[] = [];
  vi.stubGlobal("fetch", async (url: string) => {
    asked.push(url);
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
  onTestFinished(() => void vi.unstubAllGlobals());
  const seen: (Event | string)[] = [];
  const following = new AbortController();
  const onEvent = (event: Event) => seen.push(event) && event.seq === 5 && following.abort();
  await followEvents({ onEvent, onOpen: () => seen.push("open"), onLost: () => seen.push("lost") }, following.signal);
  expect(asked).toEqual(["/api/v1/events?after=-1", "/api/v1/events?after=4"]);
  expect(seen).toMatchObject(["open", { seq: 4 }, { draft: { text: "thé" } }, "lost", "open", { seq: 5 }]);
}, 30_000);
