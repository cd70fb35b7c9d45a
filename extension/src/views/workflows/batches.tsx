import { Download } from "lucide-react";
import { Button } from "../../components/button";
import { ConfirmButton } from "../../components/dialog";
import { Alert } from "../../components/feedback";
import { Card, Disclosure } from "../../components/layout";
import type { Batch, BatchRow } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api, list } from "../../lib/api";
import { download } from "../../lib/download";
import { formatTime } from "../../lib/format";
import { useAction } from "../../lib/use-action";
import { useLive } from "../../state/live";
import { failureText } from "../hub-words";
import { BatchRows, rerun } from "./batch-rows";
import { batchesChanged } from "./data";

/** The latest batch and any that is under way or in doubt, with the rest folded away. */
export function Batches({ workflowId }: { workflowId: string }) {
  const { reply } = useLive<{ items: Batch[] }>(`/workflows/${workflowId}/batches`, batchesChanged);
  const batches = reply?.items ?? [];
  const earlier = batches.slice(1).filter(({ counts }) => !counts.queued && !counts.running && !counts.unconfirmed);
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

function BatchCard({ batch: { id, counts, reason, paused_for, created_at } }: { batch: Batch }) {
  const { held = 0, queued = 0, running = 0, done = 0, failed = 0, unconfirmed = 0, skipped = 0 } = counts;
  const total = held + queued + running + done + failed + unconfirmed + skipped;
  const action = useAction();
  const order = (verb: string) => action.run(() => api("POST", `/batches/${id}/${verb}`));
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
        <div className="bg-warning" style={{ width: `${(100 * unconfirmed) / total}%` }} />
      </div>
      <p role="status">{t("flow.batch.progress", { done, failed, total })}</p>
      <Alert tone="warning">{held > 0 && failureText(paused_for, reason)}</Alert>
      {unconfirmed > 0 && <SentBefore id={id} state="unconfirmed" count={unconfirmed} />}
      {skipped > 0 && <SentBefore id={id} state="skipped" count={skipped} />}
      {failed + unconfirmed > 0 && <BatchRows id={id} states={["failed", "unconfirmed"]} />}
      <Alert>{action.error}</Alert>
      <div className="flex flex-wrap gap-2">
        {offer(queued, "pause")}
        {offer(held, "resume")}
        {offer(failed, "rerun")}
        {["csv", "xlsx"].map((format) => (
          <Button
            key={format}
            size="small"
            icon={Download}
            onClick={() => action.run(() => download("GET", `/batches/${id}/export?format=${format}`))}
          >
            {format.toUpperCase()}
          </Button>
        ))}
        <ConfirmButton
          label={t("remove")}
          title={title}
          hint={t("flow.batch.remove.hint")}
          onConfirm={() => api("DELETE", `/batches/${id}`)}
        />
      </div>
      <Disclosure summary={t("flow.batch.rows")}>
        <BatchRows id={id} />
      </Disclosure>
    </Card>
  );
}

/** Tells of the rows that nothing sends by itself, and lets the user send them all. */
function SentBefore({ id, state, count }: { id: string; state: "unconfirmed" | "skipped"; count: number }) {
  async function sendAll() {
    const rows = await list<BatchRow>(`/batches/${id}/rows`);
    const numbers = rows.filter((row) => row.state === state).map((row) => row.number);
    await rerun(id, { rows: numbers, unconfirmed: "again" });
  }
  return (
    <Alert tone={state === "unconfirmed" ? "warning" : "neutral"} title={t(`flow.batch.${state}`, { count })}>
      <p>{t(`flow.batch.${state}.hint`)}</p>
      {count > 1 && (
        <ConfirmButton
          label={t("flow.batch.sendAll", { count })}
          title={t("flow.batch.sendAll", { count })}
          hint={t("flow.batch.sendAll.hint")}
          onConfirm={sendAll}
        />
      )}
    </Alert>
  );
}
