import { afterEach, beforeEach, expect, test, vi } from "vitest";

const ran = vi.hoisted(() => [] as string[]);
vi.mock("../../src/worker/bundled-pairing", () => ({ useBundledPairing: async () => true }));
vi.mock("../../src/worker/notices", () => ({ clearNotices: async () => {}, showNotice: async () => {} }));
vi.mock("../../src/worker/commands", () => ({
  cancelCommand: () => {},
  endSessionsExcept: async () => {},
  runCommand: async ({ id }: { id: string }) => ran.push(id) && { ok: true, text: "" },
}));

let sockets: Socket[];
let stored: Record<string, unknown>;

class Socket {
  static readonly OPEN = 1;
  readonly readyState = Socket.OPEN;
  readonly sent: unknown[] = [];
  onmessage?: (event: { data: string }) => void;
  onclose?: (event: { code: number }) => void;
  constructor() {
    sockets.push(this);
  }
  send(data: string): void {
    this.sent.push(JSON.parse(data));
  }
  close(): void {}
}

const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);

async function hear(message: unknown): Promise<void> {
  sockets.at(-1)?.onmessage?.({ data: typeof message === "string" ? message : JSON.stringify(message) });
  await pass(0);
}

const command = (id: string, op: unknown) => ({ command: { id, session: "s", timeout_ms: 1, max_chars: 1, op } });

beforeEach(async () => {
  [sockets, stored, ran.length] = [[], { pairing: { hubUrl: "http://hub.test", token: "t" } }, 0];
  const area = {
    setAccessLevel: async () => {},
    get: async () => stored,
    set: async (items: object) => void Object.assign(stored, items),
  };
  vi.stubGlobal("chrome", { storage: { session: area, local: area } });
  vi.stubGlobal("navigator", { locks: { request: (_: string, work: () => unknown) => work() } });
  vi.stubGlobal("WebSocket", Socket);
  vi.resetModules();
  const { connect } = await import("../../src/worker/link");
  vi.useFakeTimers();
  await connect();
  await hear({ welcome: { protocol: 1, name: "Laptop", sessions: [] } });
}, 60_000);

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("beats keep a socket, and a half-open one is replaced", async () => {
  for (let beats = 0; beats < 5; beats++) {
    await pass(15_000);
    await hear({ beat: true });
  }
  expect(sockets.map(({ sent }) => sent.length)).toEqual([5]);
  await pass(44_000);
  expect(sockets).toHaveLength(2);
});

test("tries slow down while the hub is away, but never to more than 3 s apart", async () => {
  for (const longest of [375, 750, 1500, 3000, 3000, 3000]) {
    const before = sockets.length;
    sockets.at(-1)?.onclose?.({ code: 1006 });
    await pass(longest / 3 - 1);
    expect(sockets).toHaveLength(before);
    await pass(longest - longest / 3 + 1);
    expect(sockets).toHaveLength(before + 1);
  }
});

test.each([
  [4409, "replaced"],
  [4426, "incompatible"],
])("close code %i is shown as %s, and not tried again at once", async (code, state) => {
  sockets[0]?.onclose?.({ code });
  await pass(20_000);
  expect(stored.link).toEqual({ state });
  expect(sockets).toHaveLength(1);
});

test("what a newer hub adds is ignored, and a command that has changed is refused in words", async () => {
  for (const junk of ["", "{", "null", "[]", { novelty: {} }, { command: 1 }, { welcome: {} }]) await hear(junk);
  await hear({ ...command("added", { read: { part: 1, novelty: true } }), novelty: 1 });
  await hear(command("changed", { read: { part: "first" } }));
  expect(ran).toEqual(["added"]);
  expect(sockets[0]?.sent).toMatchObject([
    { reply: { id: "added", result: { ok: true } } },
    { reply: { id: "changed", result: { ok: false, text: expect.stringContaining("Update it") } } },
  ]);
});
