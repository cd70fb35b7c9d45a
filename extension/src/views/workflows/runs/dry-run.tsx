import { ListChecks } from "lucide-react";
import { Button } from "../../../components/button";
import { Alert, Badge, Loading } from "../../../components/feedback";
import { Disclosure } from "../../../components/layout";
import type { DryRunEntry, NewRun, DryRun as Preview, Task } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import { api } from "../../../lib/api";
import { useAction } from "../../../lib/use-action";
import { useLive } from "../../../state/live";
import { hasEnded } from "../../../state/rows";
import { showChat } from "../../history";
import { HubWords } from "../../hub-words";
import { startRun } from "../data";
import { StepLine } from "../words";
import { runChanged, useReport } from "./report";

/** Offers a dry run, and shows its list in place, so that a form around it is not left. */
export function DryRunOffer({ workflowId, wish }: { workflowId: string; wish: NewRun }) {
  const starting = useAction<Task>();
  return (
    <div className="space-y-2 rounded-lg border p-3">
      <p>{t("flow.dry.offer")}</p>
      <Button
        size="small"
        icon={ListChecks}
        busy={starting.busy}
        disabled={!wish.browser_id}
        onClick={() => starting.run(() => startRun(workflowId, { ...wish, dry_run: true }))}
      >
        {t("flow.dry")}
      </Button>
      <Alert>{starting.error}</Alert>
      {starting.result && <DryRun taskId={starting.result.id} />}
    </div>
  );
}

export function DryRun({ taskId }: { taskId: string }) {
  const { reply: task, error } = useLive<Task>(`/tasks/${taskId}`, runChanged);
  const stopping = useAction();
  if (!task) return error ? <Alert>{error}</Alert> : <Loading />;
  if (hasEnded(task)) return <Outcome task={task} />;
  return (
    <div className="text-center">
      <Loading>{t(/_(user|browser)$/.test(task.status) ? `status.${task.status}` : "flow.dry.running")}</Loading>
      <Alert>{error ?? stopping.error}</Alert>
      <div className="flex flex-wrap justify-center gap-2">
        <Button size="small" onClick={() => showChat(task.conversation_id)}>
          {t("flow.dry.watch")}
        </Button>
        <Button size="small" onClick={() => stopping.run(() => api("POST", `/tasks/${taskId}/stop`))}>
          {t("flow.stop")}
        </Button>
      </div>
    </div>
  );
}

function Outcome({ task }: { task: Task }) {
  const { reply: report, error } = useReport(task.id);
  return (
    <section aria-label={t("flow.dry.result")} className="space-y-2 wrap-anywhere">
      <Alert>{error}</Alert>
      {task.status !== "done" && (
        <Alert title={t("flow.dry.cut")}>{task.error && <HubWords failure={task.error} />}</Alert>
      )}
      {report?.preview && <PreviewList preview={report.preview} />}
    </section>
  );
}

/** In the run's order, so that what follows a loop is not listed with what came before it. */
function byItem(entries: DryRunEntry[]): { item?: string; planned: DryRunEntry[] }[] {
  const starts = [...entries.keys()].filter((at) => at === 0 || entries[at]?.item !== entries[at - 1]?.item);
  return starts.map((start, at) => ({ item: entries[start]?.item, planned: entries.slice(start, starts[at + 1]) }));
}

function PreviewList({ preview: { entries = [], items = [], more = 0 } }: { preview: Preview }) {
  const byState = Map.groupBy(items, ({ state }) => state);
  const others = [...byState].filter(([state]) => state !== "to_do");
  return (
    <>
      <p role="status" className="font-medium">
        {t(entries.length > 0 ? "flow.dry.would" : "flow.dry.none")}
      </p>
      <p className="flex flex-wrap gap-1.5 empty:hidden">
        {[...byState].map(([state, { length: count }]) => (
          <Badge
            key={state}
            tone={state === "to_do" ? "accent" : /nothing|finished/.test(state) ? "neutral" : "warning"}
          >
            {t(`flow.dry.${state}`, { count })}
          </Badge>
        ))}
      </p>
      <ol className="divide-y">
        {[...byItem(entries).entries()].map(([place, { item, planned }]) => (
          <li key={place} className="space-y-1 py-2">
            {item && <p className="font-medium">{item}</p>}
            {[...planned.entries()].map(([at, { number, step, unsure }]) => (
              <div key={at} className="text-[13px]">
                <StepLine step={{ ...step, effect: undefined }} number={number} />
                {unsure && <p className="text-xs text-warning">{t("flow.dry.unsure")}</p>}
              </div>
            ))}
          </li>
        ))}
      </ol>
      {others.length > 0 && (
        <Disclosure summary={t("flow.dry.others")}>
          {others.map(([state, group]) => (
            <div key={state} className="py-1 text-[13px]">
              <p className="font-medium">{t(`flow.dry.${state}`, { count: group.length })}</p>
              <p className="whitespace-pre-line text-muted-foreground">{group.map(({ item }) => item).join("\n")}</p>
            </div>
          ))}
        </Disclosure>
      )}
      {more > 0 && <p className="text-muted-foreground">{t("flow.dry.more", { count: more })}</p>}
    </>
  );
}
