// What every view knows of the hub, kept fresh by one event stream.
import { create } from "zustand";
import type { Backend, Browser, Event, Me, Settings, SettingsEdit, Task } from "../gen/api/types.gen";
import { language } from "../i18n";
import { reword } from "../i18n/failure";
import { api, type Hub, list, messageOf, setHub } from "../lib/api";
import { followEvents } from "../lib/events";
import { hasEnded, upsert } from "./rows";

interface HubState {
  stream: "connecting" | "open" | "lost";
  /** Starts the address of an admin view. */
  adminUrl: string;
  me?: Me;
  backends?: Backend[];
  browsers?: Browser[];
  settings?: Settings;
  /** The tasks that have not ended. */
  underWay: Task[];
  error?: string;
}

export const useHub = create<HubState>(() => ({ stream: "connecting", adminUrl: "#/", underWay: [] }));

/** The hub names a browser in English if nobody else has named it. */
function withLocalName(browser: Browser): Browser {
  return { ...browser, name: reword(browser.name, browser.wording?.phrases, language) };
}

const loaders = {
  me: () => api<Me>("GET", "/me"),
  backends: () => list<Backend>("/backends"),
  browsers: () => list<Browser>("/browsers").then((all) => all.map(withLocalName)),
  settings: () => api<Settings>("GET", "/settings"),
  underWay: () => list<Task>("/tasks?under_way=true&limit=500"),
};
type Part = keyof typeof loaders;

const latest = new Map<Part, Promise<unknown>>();

/** Fetches parts again, or all of them. An answer that a later one overtook is dropped. */
export async function refresh(parts = Object.keys(loaders) as Part[]): Promise<void> {
  try {
    await Promise.all(
      parts.map(async (part) => {
        const loading = loaders[part]();
        latest.set(part, loading);
        const value = await loading;
        if (latest.get(part) === loading) useHub.setState({ [part]: value, error: undefined });
      }),
    );
  } catch (error) {
    useHub.setState({ error: messageOf(error) });
  }
}

export async function editSettings(body: SettingsEdit): Promise<Settings> {
  const settings = await api<Settings>("PATCH", "/settings", { body });
  useHub.setState({ settings });
  return settings;
}

const listeners = new Set<(event: Event) => void>();

/** Returns the function that stops listening. */
export function onEvent(listener: (event: Event) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Whether any task waits for a backend. */
export function isAwaited(backendId?: string): boolean {
  return useHub.getState().underWay.some((task) => task.status === "waiting_backend" && task.backend_id === backendId);
}

onEvent(({ changed, task }) => {
  if (changed && !["memories", "workflows", "batches", "schedules", "conversations"].includes(changed))
    void refresh(changed === "browsers" ? ["browsers"] : ["backends", "settings", "me"]);
  // No event announces a backend's health.
  if (task?.status === "waiting_backend" && !isAwaited(task.backend_id)) void refresh(["backends"]);
  if (task) useHub.setState(({ underWay }) => ({ underWay: upsert(underWay, task).filter((one) => !hasEnded(one)) }));
});

/** Points every call at a hub and follows it. Returns the function that lets go of it. */
export function connectHub(hub: Hub): () => void {
  const following = new AbortController();
  setHub(hub);
  useHub.setState({ ...useHub.getInitialState(), adminUrl: hub.url ? `${hub.url}/#/` : "#/" }, true);
  void followEvents(
    {
      onOpen() {
        useHub.setState({ stream: "open" });
        void refresh();
      },
      onEvent(event) {
        for (const listener of listeners) listener(event);
      },
      onLost: () => useHub.setState({ stream: "lost" }),
    },
    following.signal,
  );
  return () => following.abort();
}
