// The one socket to the hub. It reconnects by itself, and its heartbeat keeps the worker alive.

import { z } from "zod";
// Built in, since Chrome may run the worker that it has stored under a newer manifest.
import { version } from "../../package.json";
import { stashed } from "../engine/stash";
import type { ExtensionMessage, HubMessage, Result } from "../gen/link/types.gen";
import { zHubMessage } from "../gen/link/zod.gen";
import { type LinkState, type LinkStatus, type Pairing, storedPairing } from "../shared/pairing";
import { useBundledPairing } from "./bundled-pairing";
import { cancelCommand, endSessionsExcept, runCommand } from "./commands";
import { clearNotices, showNotice } from "./notices";

const PROTOCOL = 1;
const STOP_PREFIX = "stop:";
/** Chrome ends a worker after 30 s without an application message; protocol pings do not count. */
const BEAT_MS = 15_000;
const SILENCE_MS = 40_000;
const HANDSHAKE_MS = 8000;
const FIRST_RETRY_MS = 250;
const RETRY_MS = 2000;
/** The hub hangs up on a longer message. */
const MAX_MESSAGE_BYTES = 48 << 20;

/** After these, reconnecting at once cannot help, so the next try is the alarm's. */
const refusals: Record<number, LinkState> = { 4401: "revoked", 4409: "replaced", 4426: "incompatible" };

const zCommandId = z.object({ command: z.object({ id: z.string() }) });

let current: { socket: WebSocket; pairing: Pairing; welcomed: boolean; drop: () => void } | undefined;
let retry: ReturnType<typeof setTimeout> | undefined;
let pause = FIRST_RETRY_MS;

/** Makes the socket match the stored pairing. Safe to call at any time. */
export async function connect(): Promise<void> {
  await navigator.locks.request("link", async () => {
    clearTimeout(retry);
    const { refusedToken } = await chrome.storage.session.get<{ refusedToken?: string }>("refusedToken");
    const settled = current !== undefined || (await useBundledPairing());
    const pairing = await storedPairing();
    if (current && current.pairing.token === pairing?.token && current.pairing.hubUrl === pairing.hubUrl) return;
    current?.drop();
    if (pairing && pairing.token !== refusedToken) return open(pairing);
    await clearNotices();
    await report({ state: pairing ? "revoked" : "unpaired" });
    if (!settled) retryLater();
  });
}

/** The pause grows, and it varies so that the browsers of a restarted hub do not all come back in the same moment. */
function retryLater(): void {
  clearTimeout(retry);
  retry = setTimeout(connect, pause * (0.5 + Math.random()));
  pause = Math.min(pause * 2, RETRY_MS);
}

/** Asks the hub to stop a session's task, now or as soon as the socket is back. */
export async function requestStop(session: string): Promise<void> {
  await chrome.storage.session.set({ [STOP_PREFIX + session]: true });
  if (current?.welcomed) send({ stop: { session } });
}

/** A hub that is away hears of it after its welcome. */
export function announceHeld(): void {
  if (current?.welcomed) send({ held: true });
}

function send(message: ExtensionMessage): void {
  if (current?.socket.readyState === WebSocket.OPEN) current.socket.send(JSON.stringify(message));
}

/** Storing is an extension API call, which also keeps the worker alive between tries. */
function report(link: LinkStatus): Promise<void> {
  return chrome.storage.session.set({ link });
}

function open(pairing: Pairing): void {
  const socket = new WebSocket(`${pairing.hubUrl.replace(/^http/, "ws")}/link`);
  const beat = setInterval(() => send({ beat: true }), BEAT_MS);
  let silence = setTimeout(lose, HANDSHAKE_MS);

  function drop(): void {
    clearInterval(beat);
    clearTimeout(silence);
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
    current = undefined;
  }

  async function lose(event?: CloseEvent): Promise<void> {
    drop();
    const refusal = refusals[event?.code ?? 0];
    if (refusal === "revoked") await chrome.storage.session.set({ refusedToken: pairing.token });
    await report({ state: refusal ?? "offline" });
    if (!refusal || refusal === "revoked") retryLater();
  }

  current = { socket, pairing, welcomed: false, drop };
  socket.onopen = () =>
    send({
      hello: { protocol: PROTOCOL, token: pairing.token, version, typed: true },
    });
  socket.onclose = lose;
  socket.onmessage = (event: MessageEvent<string>) => {
    clearTimeout(silence);
    silence = setTimeout(lose, SILENCE_MS);
    void receive(decoded(event.data));
  };
}

function decoded(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined; // ignored, like any message that this version does not know
  }
}

let tidied: Promise<unknown> = Promise.resolve();

async function receive(data: unknown): Promise<void> {
  const parsed = zHubMessage.safeParse(data);
  if (!parsed.success) return refuse(data);
  const { welcome, command, cancel, notice }: HubMessage = parsed.data;
  if (command) pause = FIRST_RETRY_MS; // a task is at work, so a blip should cost it little
  if (notice) void showNotice(notice);
  if (welcome && current) {
    current.welcomed = true;
    void clearNotices();
    tidied = Promise.allSettled([endSessionsExcept(welcome.sessions), resendStops(welcome.sessions)]);
    await report({ state: "online", browserName: welcome.name });
  }
  await tidied;
  if (command) send({ reply: { id: command.id, result: withinLimit(await runCommand(command)) } });
  if (cancel) cancelCommand(cancel);
}

function withinLimit(result: Result): Result {
  const envelope = 1024;
  const json = JSON.stringify(result);
  const room = MAX_MESSAGE_BYTES - envelope;
  // A character takes three bytes at most, so few results need to be encoded and counted.
  if (json.length * 3 <= room || new TextEncoder().encode(json).length <= room) return result;
  return { ok: false, fault: "other", text: "The result is larger than the 48 MiB that the hub takes." };
}

function refuse(data: unknown): void {
  const id = zCommandId.safeParse(data).data?.command.id;
  const text = "This extension does not understand the command. Update it from the hub's admin page.";
  if (id) send({ reply: { id, result: { ok: false, fault: "other", text } } });
}

async function resendStops(live: string[]): Promise<void> {
  for (const [session] of await stashed(STOP_PREFIX)) {
    if (live.includes(session)) send({ stop: { session } });
    else await chrome.storage.session.remove(STOP_PREFIX + session);
  }
}
