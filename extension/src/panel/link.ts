// The pairing and the state of the worker's socket, as chrome.storage has them.
import { useEffect } from "react";
import { create } from "zustand";
import { t } from "../i18n";
import { api, hasStatus, messageOf } from "../lib/api";
import { go } from "../lib/route";
import {
  downloadWasUsed,
  type LinkState,
  type LinkStatus,
  linkStatus,
  type Pairing,
  PairingError,
  storedPairing,
  unpair,
} from "../shared/pairing";
import { discardRecording } from "../shared/recording";
import { connectHub, useHub } from "../state/hub";
import { claimKept, forgetPerson } from "../state/person";

interface Link {
  pairing?: Pairing;
  status?: LinkStatus;
  /** The hub could not be told of the last unpairing. */
  untold?: boolean;
  /** The code that came in the download was refused. */
  downloadUsed?: boolean;
}

/** In this page's storage, which outlasts the reload that follows an unpairing. */
const UNTOLD_KEY = "untold";

export const useLink = create<Link>(() => ({ untold: sessionStorage.getItem(UNTOLD_KEY) !== null }));

export function watchLink(): void {
  sessionStorage.removeItem(UNTOLD_KEY);
  async function read() {
    const [pairing, status, downloadUsed] = await Promise.all([storedPairing(), linkStatus(), downloadWasUsed()]);
    // A browser that is paired to someone else gets a new id.
    if (pairing && !claimKept(pairing.browserId)) return;
    // The worker may not have seen a new pairing yet.
    useLink.setState({
      pairing,
      downloadUsed,
      status: pairing && status.state === "unpaired" ? { state: "connecting" } : status,
    });
  }
  chrome.storage.onChanged.addListener((changes) => {
    if ("pairing" in changes || "link" in changes || "downloadUsed" in changes) void read();
  });
  void read();
}

/** Follows the hub while this browser is paired with it. Returns that pairing. */
export function usePairedHub(): Pairing | undefined {
  const pairing = useLink(({ pairing, status }) => (status?.state === "revoked" ? undefined : pairing));
  const { hubUrl: url, token } = pairing ?? {};
  useEffect(() => (url ? connectHub({ url, token }) : undefined), [url, token]);
  return pairing;
}

/** The state of the worker's socket, which is not online while this page has lost the hub. */
export function useLinkState(): LinkState {
  const socket = useLink(({ pairing, status }) => (status && !pairing ? "unpaired" : (status?.state ?? "connecting")));
  const lost = useHub((hub) => hub.stream === "lost");
  return socket === "online" && lost ? "offline" : socket;
}

const FAREWELL_MS = 5000;

/** Revokes this browser's token and forgets it. A hub that is gone for good must not prevent that. */
export async function leaveHub(browserId: string): Promise<void> {
  const untold = await api("DELETE", `/browsers/${browserId}`, { timeoutMs: FAREWELL_MS }).then(
    () => false,
    (error) => !hasStatus(error, 401),
  );
  if (untold) sessionStorage.setItem(UNTOLD_KEY, "true");
  await discardRecording();
  await unpair();
  go("chat");
  forgetPerson();
}

export function describePairingError(error: unknown): string {
  return error instanceof PairingError ? t(`pair.${error.fault}`, { hub: error.hubUrl }) : messageOf(error);
}
