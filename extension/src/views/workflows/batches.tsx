import { Download } from "lucide-react";
import { Button } from "../../components/button";
import { ConfirmButton } from "../../components/dialog";
import { Alert, Badge, Loading } from "../../components/feedback";
import { Card, Disclosure } from "../../components/layout";
import type { Batch, BatchRow } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { download } from "../../lib/download";
import { formatTime } from "../../lib/format";
import { useAction } from "../../lib/use-action";
import { batchesChanged, useLive } from "./data";

/** The latest batch and any that is under way, with the rest folded away. */
export function Batches({ workflowId }: { workflowId: string }) {
  const { reply } = useLive<{ items: Batch[] }>(`/workflows/${workflowId}/batches`, batchesChanged);
  const batches = reply?.items ?? [];
  const earlier = batches.slice(1).filter(({ counts }) => !counts.queued && !counts.running);
  const cards = (some: Batch[]) => some.map((batch) => <BatchCard key={batch.id} batch={batch} />);
  return (
    <>
      {cards(batches.filter((batch) => !earlier.includes(batch)))}
      {earlier.length > 0 && (
        <Disclosure summary={t("flow.batch.earlier", { count: earlier.length })}>
          <div className="space-y-4 pt-2">{cards(earlier)}</div>
        </Disclosure>
      )}
    </>
  );
}

function BatchCard({ batch: { id, counts, reason, created_at } }: { batch: Batch }) {
  const { held = 0, queued = 0, running = 0, done = 0, failed = 0 } = counts;
  const total = held + queued + running + done + failed;
  const action = useAction();
  const order = (verb: string, rows?: number[]) =>
    action.run(() => api("POST", `/batches/${id}/${verb}`, { body: { rows } }));
  const offer = (count: number, verb: "pause" | "resume" | "rerun") =>
    count > 0 && (
      <Button size="small" onClick={() => order(verb)}>
        {t(`flow.batch.${verb}`, { count })}
      </Button>
    );
  const title = t("flow.batch.title", { time: formatTime(created_at) });
  return (
    <Card aria-label={title}>
      <h2 className="font-medium">{title}</h2>
      <div aria-hidden className="flex h-2 overflow-hidden rounded-full bg-muted">
        <div className="bg-success" style={{ width: `${(100 * done) / total}%` }} />
        <div className="bg-destructive" style={{ width: `${(100 * failed) / total}%` }} />
      </div>
      <p role="status">{t("flow.batch.progress", { done, failed, total })}</p>
      <Alert tone="warning">{held > 0 && reason}</Alert>
      <Alert>{action.error}</Alert>
      <div className="flex flex-wrap gap-2">
        {offer(queued, "pause")}
        {offer(held, "resume")}
        {offer(failed, "rerun")}
        <Button size="small" icon={Download} onClick={() => action.run(() => download("GET", `/batches/${id}/export`))}>
          CSV
        </Button>
        <ConfirmButton
          label={t("remove")}
          title={title}
          hint={t("flow.batch.remove.hint")}
          onConfirm={() => api("DELETE", `/batches/${id}`)}
        />
      </div>
      <Disclosure summary={t("flow.batch.rows")}>
        <Rows id={id} onRerun={(number) => order("rerun", [number])} />
      </Disclosure>
    </Card>
  );
}

const tones = { held: "neutral", queued: "neutral", running: "accent", done: "success", failed: "error" } as const;

function Rows({ id, onRerun }: { id: string; onRerun: (number: number) => void }) {
  const { reply, error } = useLive<{ items: BatchRow[] }>(`/batches/${id}/rows`, batchesChanged);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div tabIndex={0} className="max-h-96 divide-y overflow-y-auto">
      <Alert>{error}</Alert>
      {!reply && !error && <Loading />}
      {reply?.items.map(({ number, params, state, result }) => (
        <div key={number} className="space-y-1 py-2">
          <p className="flex items-center gap-2">
            <span className="min-w-0 flex-1 truncate">
              {number}. {Object.values(params).join(", ")}
            </span>
            <Badge tone={tones[state]}>{t(`flow.row.${state}`)}</Badge>
          </p>
          <p className="line-clamp-4 text-xs text-muted-foreground wrap-anywhere">{result}</p>
          {state === "failed" && (
            <Button size="small" onClick={() => onRerun(number)}>
              {t("retry")}
            </Button>
          )}
        </div>
      ))}
    </div>
  );
}
