import { ChartGantt } from "lucide-react";
import { t } from "../../i18n";

/** Leads to a task's page. */
export function TraceLink({ taskId }: { taskId: string }) {
  return (
    <a href={`#/activity/${taskId}`} className="link flex min-h-6 w-fit items-center gap-1.5 text-xs">
      <ChartGantt className="size-3.5" /> {t("trace.link")}
    </a>
  );
}
