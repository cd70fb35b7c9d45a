// The worker's calls to the hub's REST interface.
import { storedPairing } from "../shared/pairing";

const HUB_MS = 10_000;

/** A body makes it a POST. It fails when the browser is not paired, or the hub is away or refuses. */
export async function askHub<Reply>(path: string, body?: object, timeoutMs = HUB_MS): Promise<Reply> {
  const pairing = await storedPairing();
  if (!pairing) throw new Error("This browser is not paired.");
  const response = await fetch(`${pairing.hubUrl}/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${pairing.token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    credentials: "omit",
    redirect: "error",
    signal: AbortSignal.timeout(timeoutMs),
  });
  if (!response.ok) throw new Error(`The hub answered ${path} with status ${response.status}.`);
  return response.json();
}
