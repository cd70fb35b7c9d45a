// A route's reply, kept fresh by the hub's events.
import { useCallback, useEffect, useState } from "react";
import type { Event } from "../gen/api/types.gen";
import { t } from "../i18n";
import { api, hasStatus, messageOf } from "../lib/api";
import { onEvent, useHub } from "./hub";

const SPACING_MS = 400;

/**
 * Reads `path` whenever the stream opens, and again after each event that `concerns` it, one request at a time.
 * The last reply stays until there is a newer one. `concerns` must keep its identity.
 */
export function useLive<Value>(path: string, concerns: (event: Event) => unknown) {
  const stream = useHub((hub) => hub.stream);
  const [state, setState] = useState<{ value?: Value; error?: string; missing?: boolean }>({});
  const [tries, setTries] = useState(0);

  useEffect(() => {
    if (stream !== "open") return;
    let wanted = true;
    let busy = false;
    let stale = false;
    async function read() {
      stale = true;
      if (busy) return;
      for (busy = true; stale && wanted; await new Promise((resolve) => setTimeout(resolve, SPACING_MS))) {
        stale = false;
        try {
          const value = await api<Value>("GET", path);
          if (wanted) setState({ value });
        } catch (error) {
          const missing = hasStatus(error, 404);
          if (wanted) setState(({ value }) => (missing ? { missing } : { value, error: messageOf(error) }));
        }
      }
      busy = false;
    }
    void read();
    const stop = onEvent((event) => concerns(event) && read());
    return () => {
      wanted = false;
      stop();
    };
  }, [path, concerns, stream, tries]);

  const reload = useCallback(() => setTries((count) => count + 1), []);
  return { ...state, error: stream === "lost" && !state.value ? t("hub.unreachable") : state.error, reload };
}
