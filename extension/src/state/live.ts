// A route's reply, kept fresh by the hub's events.
import { useCallback, useEffect, useRef, useState } from "react";
import type { Event } from "../gen/api/types.gen";
import { api, hasStatus, messageOf } from "../lib/api";
import { onEvent, useHub } from "./hub";

const QUIET_MS = 300;

interface Fetched<Reply> {
  path?: string;
  reply?: Reply;
  error?: string;
  /** The error is that there is no such thing. */
  missing?: boolean;
}

/**
 * Reads `path` at once, whenever the stream opens or closes, and after the events that `concerns` picks. The last reply
 * outlasts an error. `concerns` must keep its identity. Without a path, it waits.
 */
export function useLive<Reply>(path: string | undefined, concerns: (event: Event) => unknown) {
  const [state, setState] = useState<Fetched<Reply>>({});
  // An answer that a later one overtook is dropped.
  const asked = useRef(0);
  const shown = useRef(0);
  const reload = useCallback(async () => {
    if (!path) return;
    const turn = ++asked.current;
    const next = await api<Reply>("GET", path).then(
      (reply) => ({ reply, error: undefined, missing: false }),
      (error) => ({ error: messageOf(error), missing: hasStatus(error, 404) }),
    );
    if (turn < shown.current) return;
    shown.current = turn;
    setState((before) => ({ ...(before.path === path && before), path, ...next }));
  }, [path]);

  const open = useHub((hub) => hub.stream === "open");
  useEffect(() => {
    void reload();
    return open ? afterEvents(concerns, reload) : undefined;
  }, [reload, concerns, open]);

  const { reply, error, missing } = state.path === path ? state : {};
  return { reply, error, missing, reload };
}

/** Runs once for a burst of events, and never twice at a time. It returns the way to stop. */
function afterEvents(concerns: (event: Event) => unknown, run: () => Promise<void>): () => void {
  let due = false;
  let busy = false;
  async function catchUp() {
    busy = true;
    while (due) {
      await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
      if (!due) break;
      due = false;
      await run();
    }
    busy = false;
  }
  const stop = onEvent((event) => {
    due ||= Boolean(concerns(event));
    if (!busy) void catchUp();
  });
  return () => {
    due = false;
    stop();
  };
}
