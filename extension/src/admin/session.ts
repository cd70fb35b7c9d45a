// Who is at the admin page.
import { create } from "zustand";
import type { Me, SetupState } from "../gen/api/types.gen";
import { api, hasStatus, messageOf } from "../lib/api";
import { connectHub } from "../state/hub";
import { claimKept, forgetPerson } from "../state/person";

interface Session {
  stage: "unknown" | "setup" | "login" | "in";
  setupSecret?: string;
  error?: string;
}

const SECRET_KEY = "setup";

export const useSession = create<Session>(() => ({ stage: "unknown" }));

/** Moves a link's secret from the address to this tab's storage, where it outlasts a reload. */
export function takeSetupSecret(): void {
  const [, secret] = /^#setup=(\w+)/.exec(location.hash) ?? [];
  if (secret) {
    sessionStorage.setItem(SECRET_KEY, secret);
    history.replaceState(null, "", location.pathname);
  }
  useSession.setState({ setupSecret: sessionStorage.getItem(SECRET_KEY) ?? undefined });
}

export function dropSetupSecret(): void {
  sessionStorage.removeItem(SECRET_KEY);
  useSession.setState({ setupSecret: undefined });
}

let disconnect: (() => void) | undefined;

function leave(): void {
  disconnect?.();
  useSession.setState({ stage: "login" });
}

/** The browser that the hub opens comes with a link. One that is spent leaves it to log in like any other. */
async function logInByLink(): Promise<void> {
  const [, secret] = /^#login=(\w+)/.exec(location.hash) ?? [];
  if (!secret) return;
  location.replace("#/start");
  await api("POST", "/login/link", { body: { secret } }).catch(() => undefined);
}

async function needsSetup(): Promise<boolean> {
  if (!(await api<SetupState>("GET", "/setup")).needed) return false;
  return api("GET", "/me").then(
    () => false,
    () => true,
  );
}

export async function checkSession(): Promise<void> {
  try {
    await logInByLink();
    if (await needsSetup()) return useSession.setState({ stage: "setup" });
    const { id } = await api<Me>("GET", "/me");
    if (!claimKept(id)) return;
    disconnect?.();
    disconnect = connectHub({ url: "", onUnauthorized: leave });
    useSession.setState({ stage: "in" });
  } catch (error) {
    if (hasStatus(error, 401) || hasStatus(error, 429)) leave();
    else useSession.setState({ stage: "unknown", error: messageOf(error) });
  }
}

export async function logOut(): Promise<void> {
  await api("POST", "/logout");
  forgetPerson();
}
