// Says whether a page's content is what it was, however it is scrolled or cut into parts.
import { CONTROLS } from "../../shared/markup";
import type { View } from "./view";

/** Roles are left out, since which elements count as controls depends on whether the debugger is attached. */
export async function fingerprint(view: View): Promise<string> {
  const content = view.lines.join("").replace(CONTROLS, "$3").replace(/\s+/g, "");
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(content)), 0, 16);
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
