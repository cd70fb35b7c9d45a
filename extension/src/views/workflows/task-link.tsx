import { Workflow } from "lucide-react";
import type { Task } from "../../gen/api/types.gen";
import { t } from "../../i18n";

/** Leads from a task to the workflow that it left, ran or mended. */
export function WorkflowLink({ task: { workflow_id, replay, ended_at } }: { task: Task }) {
  if (!workflow_id || !ended_at) return null;
  return (
    <a href={`#/workflows/${workflow_id}`} className="link flex w-fit items-center gap-1.5 text-xs">
      <Workflow className="size-3.5" />
      {t(replay ? (replay.mended ? "flow.link.mended" : "flow.link.ran") : "flow.link.draft")}
    </a>
  );
}
