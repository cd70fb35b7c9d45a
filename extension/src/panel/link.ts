// The pairing and the state of the worker's socket, as chrome.storage has them.
import { create } from "zustand";
import { t } from "../i18n";
import { api, hasStatus, messageOf } from "../lib/api";
import { go } from "../lib/route";
import { type LinkStatus, linkStatus, type Pairing, PairingError, storedPairing, unpair } from "../shared/pairing";
import { forgetChat } from "../state/chat";

interface Link {
  pairing?: Pairing;
  status?: LinkStatus;
  /** The hub could not be told of the last unpairing. */
  untold?: boolean;
}

export const useLink = create<Link>(() => ({}));

export function watchLink(): void {
  async function read() {
    const [pairing, status] = await Promise.all([storedPairing(), linkStatus()]);
    // The worker may not have seen a new pairing yet.
    useLink.setState({ pairing, status: pairing && status.state === "unpaired" ? { state: "connecting" } : status });
  }
  chrome.storage.onChanged.addListener((changes) => {
    if ("pairing" in changes || "link" in changes) void read();
  });
  void read();
}

const FAREWELL_MS = 5000;

/** Revokes this browser's token and forgets it. A hub that is gone for good must not prevent that. */
export async function leaveHub(browserId: string): Promise<void> {
  const untold = await api("DELETE", `/browsers/${browserId}`, { timeoutMs: FAREWELL_MS }).then(
    () => false,
    (error) => !hasStatus(error, 401),
  );
  useLink.setState({ untold });
  await unpair();
  forgetChat();
  go("chat");
}

export function describePairingError(error: unknown): string {
  return error instanceof PairingError ? t(`pair.${error.fault}`, { hub: error.hubUrl }) : messageOf(error);
}
