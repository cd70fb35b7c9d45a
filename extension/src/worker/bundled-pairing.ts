// A download from the hub carries pairing.json, so that it connects by itself.
import { moveHub, PairingError, pair, parseCode, storedPairing } from "../shared/pairing";

async function bundledCode(): Promise<string | undefined> {
  try {
    const file: { code?: string } = await (await fetch(chrome.runtime.getURL("pairing.json"))).json();
    return file.code;
  } catch {
    return undefined;
  }
}

/**
 * Uses the bundled code, once. A browser that is already paired keeps its identity and only follows its hub to the
 * code's address, unless `revoked`. Returns false when the hub could not be reached and a later try may work.
 */
export async function useBundledPairing(revoked: boolean): Promise<boolean> {
  const code = await bundledCode();
  const { spentCode } = await chrome.storage.local.get<{ spentCode?: string }>("spentCode");
  if (!code || code === spentCode) return true;
  try {
    if (revoked || !(await storedPairing()) || !(await followHub(code))) await pair(code);
  } catch (error) {
    if (!(error instanceof PairingError)) throw error;
    if (error.fault === "unreachable") return false;
  }
  await chrome.storage.local.set({ spentCode: code });
  return true;
}

/** Returns false when the code comes from another hub than the paired one. */
async function followHub(code: string): Promise<boolean> {
  try {
    await moveHub(parseCode(code)?.hubUrl ?? "");
    return true;
  } catch (error) {
    if (error instanceof PairingError && error.fault === "other_hub") return false;
    throw error;
  }
}
