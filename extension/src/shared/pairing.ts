// What the worker and the extension's pages both know about the hub. It lives in chrome.storage, so it outlasts them.
import { type Pairing, storedPairing, storePairing } from "./stored-pairing";

export { type Pairing, storedPairing };

export type LinkState = "unpaired" | "connecting" | "online" | "offline" | "revoked" | "replaced" | "incompatible";

/** Written by the worker alone, to chrome.storage.session. */
export interface LinkStatus {
  state: LinkState;
  browserName?: string;
}

export async function linkStatus(): Promise<LinkStatus> {
  return (await chrome.storage.session.get<{ link?: LinkStatus }>("link")).link ?? { state: "connecting" };
}

/** Whether the hub has refused the code that came in the download, and so left this browser unpaired. */
export async function downloadWasUsed(): Promise<boolean> {
  return (await chrome.storage.local.get<{ downloadUsed?: boolean }>("downloadUsed")).downloadUsed === true;
}

export type PairingFault = "bad_code" | "bad_address" | "unreachable" | "refused" | "other_hub";

export class PairingError extends Error {
  constructor(
    readonly fault: PairingFault,
    readonly hubUrl = "",
  ) {
    super(`pairing failed: ${fault} ${hubUrl}`);
  }
}

/** Reads a hub's address as people type it. */
export function parseHubUrl(text: string): string | undefined {
  const trimmed = text.trim();
  const written = /^[a-z][a-z0-9+.-]*:\/\//i.test(trimmed) ? trimmed : `http://${trimmed}`;
  if (/\s/.test(written) || !URL.canParse(written)) return undefined;
  const url = new URL(written);
  return url.protocol === "http:" || url.protocol === "https:" ? url.origin : undefined;
}

/** A code is the hub's address, then "/#pair=" and a secret. Mail and chat programs may have wrapped it. */
export function parseCode(code: string): { hubUrl: string; secret: string } | undefined {
  const [, address = "", secret = ""] = /(https?:\/\/[^#]+)#pair=(\w+)/i.exec(code.replace(/\s+/g, "")) ?? [];
  const hubUrl = secret && parseHubUrl(address);
  return hubUrl ? { hubUrl, secret } : undefined;
}

async function askHub(hubUrl: string, path: string, init?: RequestInit): Promise<Response> {
  try {
    return await fetch(hubUrl + path, {
      ...init,
      credentials: "omit",
      redirect: "error",
      signal: AbortSignal.timeout(10_000),
    });
  } catch {
    throw new PairingError("unreachable", hubUrl);
  }
}

async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Trades a one-time code for this browser's own token, and stores it. The worker then connects by itself. A browser
 * that the code's hub knows keeps its identity; it proves that without sending its token to the code's address.
 */
export async function pair(code: string, name = ""): Promise<void> {
  const parsed = parseCode(code);
  if (!parsed) throw new PairingError("bad_code");
  const { hubUrl, secret } = parsed;
  const held = await storedPairing();
  const previous = held && { browser_id: held.browserId, proof: await sha256(secret + (await sha256(held.token))) };
  const reply = await askHub(hubUrl, "/api/v1/pairings/redeem", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ secret, name, previous, platform: (await chrome.runtime.getPlatformInfo()).os }),
  });
  if (!reply.ok) throw new PairingError(reply.status >= 500 ? "unreachable" : "refused", hubUrl);
  const paired: { hub_id: string; browser_id: string; token: string } = await reply.json();
  const pairing: Pairing = { hubUrl, hubId: paired.hub_id, browserId: paired.browser_id, token: paired.token };
  await storePairing(pairing);
}

/** Points the pairing at the hub's new address. The token is never sent to an address where another hub answers. */
export async function moveHub(address: string): Promise<void> {
  const pairing = await storedPairing();
  const hubUrl = parseHubUrl(address);
  if (!pairing || !hubUrl) throw new PairingError("bad_address");
  const health: { hub_id?: string } = await (await askHub(hubUrl, "/healthz")).json().catch(() => ({}));
  if (health.hub_id === undefined) throw new PairingError("unreachable", hubUrl);
  if (health.hub_id !== pairing.hubId) throw new PairingError("other_hub", hubUrl);
  await storePairing({ ...pairing, hubUrl });
}

export async function unpair(): Promise<void> {
  await chrome.storage.local.remove("downloadUsed");
  await storePairing(undefined);
}
