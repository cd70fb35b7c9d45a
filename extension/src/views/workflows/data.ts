import { useCallback, useEffect, useState } from "react";
import type { Event, Task, Workflow, WorkflowEdit } from "../../gen/api/types.gen";
import { api, messageOf } from "../../lib/api";
import { onEvent, useHub } from "../../state/hub";
import { showChat } from "../history";

const QUIET_MS = 300;

export const workflowsChanged = ({ changed }: Event): boolean => changed === "workflows";
export const batchesChanged = ({ changed }: Event): boolean => changed === "batches";

/** A route's reply, fetched again after the events that `stale` picks. `stale` must keep its identity. */
export function useLive<Reply>(path: string, stale: (event: Event) => boolean) {
  const [state, setState] = useState<{ path?: string; reply?: Reply; error?: string }>({});
  const reload = useCallback(
    () =>
      api<Reply>("GET", path).then(
        (reply) => setState({ path, reply }),
        (error) => setState((before) => ({ ...before, error: messageOf(error) })),
      ),
    [path],
  );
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
  return { reply: state.path === path ? state.reply : undefined, error: state.error, reload };
}

export const editWorkflow = (id: string, body: WorkflowEdit) => api<Workflow>("PATCH", `/workflows/${id}`, { body });

export async function runWorkflow(id: string, browserId: string, params?: Record<string, string>): Promise<void> {
  const task = await api<Task>("POST", `/workflows/${id}/runs`, { body: { browser_id: browserId, params } });
  showChat(task.conversation_id);
}

export const hostOf = (address: string): string => (URL.canParse(address) ? new URL(address).hostname : "");
