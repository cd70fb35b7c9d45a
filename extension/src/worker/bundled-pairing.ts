// A download from the hub carries pairing.json, so that it connects by itself.
import { PairingError, pair, storedPairing } from "../shared/pairing";

async function bundledCode(): Promise<string | undefined> {
  try {
    const file: { code?: string } = await (await fetch(chrome.runtime.getURL("pairing.json"))).json();
    return file.code;
  } catch {
    return undefined;
  }
}

/** Uses the bundled code, once. Returns false when the hub could not be reached and a later try may work. */
export async function useBundledPairing(): Promise<boolean> {
  const code = await bundledCode();
  const { spentCode } = await chrome.storage.local.get<{ spentCode?: string }>("spentCode");
  if (!code || code === spentCode) return true;
  try {
    await pair(code);
  } catch (error) {
    if (!(error instanceof PairingError)) throw error;
    if (error.fault === "unreachable") return false;
    await chrome.storage.local.set({ downloadUsed: !(await storedPairing()) });
  }
  await chrome.storage.local.set({ spentCode: code });
  return true;
}
