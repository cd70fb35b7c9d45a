import type { Event, NewRun, Task, Workflow, WorkflowEdit } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";

export const workflowsChanged = ({ changed }: Event): boolean => changed === "workflows";
export const batchesChanged = ({ changed }: Event): boolean => changed === "batches";

export const editWorkflow = (id: string, body: WorkflowEdit) => api<Workflow>("PATCH", `/workflows/${id}`, { body });

export async function sendFile<Reply>(path: string, body: Blob): Promise<Reply> {
  if (body.size === 0) throw new Error(t("flow.emptyFile"));
  return api<Reply>("POST", path, { body });
}

export const startRun = (id: string, body: NewRun) => api<Task>("POST", `/workflows/${id}/runs`, { body });
