// A guard that stands, and a request that it holds, as they are stored.
import type { Guard, Held } from "../../gen/link/types.gen";

export interface Standing extends Guard {
  session: string;
  action: string;
  /** When its command ended. Input after that is the user's. */
  quietAt?: number;
  /** The user has refused a request of the action. */
  refused?: boolean;
}

/**
 * paused: Chrome holds it, and would send it if the debugger went.
 * parking, parked: it has been led to no address, and only a redirect by us can bring it back.
 * sending: that redirect is on its way.
 * allowed: it was approved after the page had given it up, so the same request may pass once.
 */
type HoldState = "paused" | "parking" | "parked" | "sending" | "sent" | "dropped" | "allowed";

export interface HeldRequest extends Held {
  state: HoldState;
  tabId: number;
  /** Equal for requests with the same method, address and body. */
  key: string;
  /** The debugger's names for it, and for its frame's process. */
  requestId: string;
  networkId?: string;
  sessionId?: string;
  /** Of the page that sends it. */
  origin?: string;
  /** Its answer is the tab's next page. */
  leads?: boolean;
  /** The user is being asked about it. */
  asked?: boolean;
  allowedAt?: number;
}
