// The gate's side of a person's settings. The hub announces a change to any of it as a change of the settings.
import { useCallback, useEffect, useState } from "react";
import type { Policy, PolicyEdit } from "../gen/api/types.gen";
import { api, messageOf } from "../lib/api";
import { useHub } from "./hub";

/** What a path answers, fetched again whenever the settings are. */
export function useSetting<Reply>(path: string) {
  const [state, setState] = useState<{ value?: Reply; error?: string }>({});
  const settings = useHub((hub) => hub.settings);
  useEffect(() => {
    let latest = settings !== undefined;
    if (!latest) return;
    api<Reply>("GET", path).then(
      (value) => latest && setState({ value }),
      (error) => latest && setState(({ value }) => ({ value, error: messageOf(error) })),
    );
    return () => {
      latest = false;
    };
  }, [path, settings]);
  return { ...state, set: useCallback((value: Reply) => setState({ value }), []) };
}

/** The hub replaces a list or a set of limits whole, so the changes are made from the policy as it is at that moment. */
export type EditPolicy = (change: (now: Policy) => PolicyEdit) => Promise<Policy>;

/** Hours mean the user's own, so the first edit gives the hub this browser's time zone. */
export function usePolicy() {
  const { value: policy, error, set } = useSetting<Policy>("/policy");
  const edit: EditPolicy = async (change) => {
    const now = await api<Policy>("GET", "/policy");
    const changes = change(now);
    const body = { ...changes, timezone: changes.timezone ?? (now.timezone ? undefined : ownTimeZone()) };
    const edited = await api<Policy>("PATCH", "/policy", { body });
    set(edited);
    return edited;
  };
  return { policy, error, edit };
}

export const ownTimeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;
