// What the views read of memory. Each reading follows the hub's events.
import { useCallback, useEffect, useState } from "react";
import { create } from "zustand";
import type { MemorySettings, MemorySettingsEdit } from "../gen/api/types.gen";
import { api, messageOf } from "../lib/api";
import { onEvent, useHub } from "./hub";

const useChanges = create(() => 0);

export const rereadMemory = (): void => useChanges.setState((count) => count + 1, true);

onEvent(({ changed }) => changed === "memories" && rereadMemory());
useHub.subscribe(({ stream }, before) => stream === "open" && before.stream === "lost" && rereadMemory());

/** Keeps the last answer while the next is on its way. `load` must keep its identity until it means something else. */
export function useMemoryOf<Value>(load: () => Promise<Value>): { value?: Value; error?: string; stale: boolean } {
  const changes = useChanges();
  const [state, setState] = useState<{ value?: Value; error?: string; by?: typeof load }>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ value, by: load }),
      (error) => wanted && setState({ error: messageOf(error), by: load }),
    );
    return () => {
      wanted = false;
    };
  }, [load, changes]);
  return { ...state, stale: state.by !== load };
}

export function useMemoryPath<Value>(path: string) {
  return useMemoryOf(useCallback(() => api<Value>("GET", path), [path]));
}

export const useMemorySettings = () => useMemoryPath<MemorySettings>("/memory/settings");

export function editMemorySettings(body: MemorySettingsEdit): Promise<MemorySettings> {
  return api<MemorySettings>("PATCH", "/memory/settings", { body });
}

/** Brings back the preferences that one has replaced. */
export function undoReplacing(id: string, keepBoth = false): Promise<unknown> {
  return api("POST", `/memories/${id}/undo?keep_both=${keepBoth}`);
}

export async function setCapture(site: string, on: boolean): Promise<void> {
  const others = (await api<MemorySettings>("GET", "/memory/settings")).capture_sites.filter((host) => host !== site);
  await editMemorySettings({ capture_sites: on ? [...others, site] : others });
}
