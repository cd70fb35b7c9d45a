import { Button } from "../../components/button";
import { Dialog } from "../../components/dialog";
import { Alert, Badge, Loading } from "../../components/feedback";
import type { BatchRow, Rerun, RowCorrection } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { useDraft } from "../../lib/use-draft";
import { useKept } from "../../state/kept";
import { useLive } from "../../state/live";
import { answerText, failureText } from "../hub-words";
import { Choices } from "../unconfirmed";
import { batchesChanged } from "./data";
import { paramLabel, ValueField } from "./params";

const tones = {
  held: "neutral",
  queued: "neutral",
  running: "accent",
  done: "success",
  failed: "error",
  unconfirmed: "warning",
  skipped: "neutral",
} as const;

export const rerun = (id: string, body: Rerun) => api("POST", `/batches/${id}/rerun`, { body });

/** A batch's rows: all of them, or only those in some states. */
export function BatchRows({ id, states }: { id: string; states?: BatchRow["state"][] }) {
  const { reply, error } = useLive<{ items: BatchRow[] }>(`/batches/${id}/rows`, batchesChanged);
  const rows = reply?.items.filter(({ state }) => !states || states.includes(state));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div tabIndex={0} className="max-h-96 divide-y overflow-y-auto">
      <Alert>{error}</Alert>
      {!reply && !error && <Loading />}
      {rows?.map((row) => (
        <Row key={row.number} id={id} row={row} />
      ))}
    </div>
  );
}

const correctionOf = (id: string, row: BatchRow) => `correction of ${id} ${row.number}`;

function Row({ id, row }: { id: string; row: BatchRow }) {
  const { number, params, state } = row;
  const [correcting, setCorrecting] = useKept<true>(correctionOf(id, row));
  const { busy, error, run } = useAction();
  return (
    <div className="space-y-1 py-2">
      <p className="flex items-center gap-2">
        <span className="min-w-0 flex-1 truncate">
          {number}. {Object.values(params ?? {}).join(", ")}
        </span>
        <Badge tone={tones[state]}>{t(`flow.row.${state}`)}</Badge>
      </p>
      <p className="line-clamp-6 text-xs text-muted-foreground wrap-anywhere">
        {failureText(row.error) ?? answerText(row.result ?? "", row.phrases)}
      </p>
      <Alert>{error}</Alert>
      <div className="flex flex-wrap gap-2">
        {state === "failed" && (
          <>
            <Button size="small" busy={busy} onClick={() => run(() => rerun(id, { rows: [number] }))}>
              {t("retry")}
            </Button>
            <Button size="small" onClick={() => setCorrecting(true)}>
              {t("flow.row.correct")}
            </Button>
          </>
        )}
        {(state === "unconfirmed" || state === "skipped") && (
          <Choices
            canBeTaken={state === "unconfirmed"}
            onChoice={(unconfirmed) => rerun(id, { rows: [number], unconfirmed })}
          />
        )}
      </div>
      {correcting && <Correction id={id} row={row} onClose={() => setCorrecting(undefined)} />}
    </div>
  );
}

function Correction({ id, row, onClose }: { id: string; row: BatchRow; onClose: () => void }) {
  const { values: params, edit } = useDraft(`${correctionOf(id, row)}/params`, row.params ?? {});
  const { busy, error, submit } = useAction();
  async function correctAndRun() {
    const body: RowCorrection = { params };
    await api("PUT", `/batches/${id}/rows/${row.number}`, { body });
    await rerun(id, { rows: [row.number] });
  }
  return (
    <Dialog title={t("flow.row.correct.title", { number: row.number })} onClose={onClose}>
      {(close) => (
        <form className="space-y-3" onSubmit={submit(() => correctAndRun().then(close))}>
          <p className="text-muted-foreground wrap-anywhere">{failureText(row.error, row.result)}</p>
          <Alert tone="warning">{row.sent && t("flow.row.correct.sent")}</Alert>
          {Object.entries(params).map(([name, value]) => (
            <ValueField
              key={name}
              label={paramLabel(name)}
              value={value}
              lines={row.params[name]?.includes("\n")}
              onValue={(text) => edit({ [name]: text })}
            />
          ))}
          <Alert>{error}</Alert>
          <Button type="submit" variant="primary" busy={busy}>
            {t("flow.row.correct.run")}
          </Button>
        </form>
      )}
    </Dialog>
  );
}
