import { useCallback, useEffect, useRef, useState } from "react";
import type { Event, NewRun, Task, Workflow, WorkflowEdit } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api, messageOf } from "../../lib/api";
import { onEvent, useHub } from "../../state/hub";

const QUIET_MS = 300;

export const workflowsChanged = ({ changed }: Event): boolean => changed === "workflows";
export const batchesChanged = ({ changed }: Event): boolean => changed === "batches";

/**
 * A route's reply, fetched again after the events that `stale` picks. `stale` must keep its identity.
 * Without a path, it waits.
 */
export function useLive<Reply>(path: string | undefined, stale: (event: Event) => boolean) {
  const [state, setState] = useState<{ path?: string; reply?: Reply; error?: string }>({});
  // An answer that a later one overtook is dropped.
  const asked = useRef(0);
  const shown = useRef(0);
  const reload = useCallback(async () => {
    if (!path) return;
    const turn = ++asked.current;
    const next = await api<Reply>("GET", path).then(
      (reply) => ({ reply, error: undefined }),
      (error) => ({ error: messageOf(error) }),
    );
    if (turn >= shown.current) {
      shown.current = turn;
      setState((before) => ({ ...(before.path === path && before), path, ...next }));
    }
  }, [path]);
  const open = useHub((hub) => hub.stream === "open");
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const again = () => {
      timer = undefined;
      void reload();
    };
    again();
    if (!open) return;
    const stop = onEvent((event) => {
      if (stale(event)) timer ??= setTimeout(again, QUIET_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [reload, stale, open]);
  const { reply, error } = state.path === path ? state : {};
  return { reply, error, reload };
}

export const editWorkflow = (id: string, body: WorkflowEdit) => api<Workflow>("PATCH", `/workflows/${id}`, { body });

export async function sendFile<Reply>(path: string, body: Blob): Promise<Reply> {
  if (body.size === 0) throw new Error(t("flow.emptyFile"));
  return api<Reply>("POST", path, { body });
}

export const startRun = (id: string, body: NewRun) => api<Task>("POST", `/workflows/${id}/runs`, { body });
