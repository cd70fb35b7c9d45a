// Asks for a change in words, or takes up a date that could move. Nothing is saved until its difference is accepted.

import { CalendarSync } from "lucide-react";
import { useEffect, useRef } from "react";
import { Button } from "../../components/button";
import { Alert } from "../../components/feedback";
import { TextField } from "../../components/field";
import { Card } from "../../components/layout";
import type { DateOffer, Period, ProposedChange, WishedChange, Workflow } from "../../gen/api/types.gen";
import { language, t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { useKept } from "../../state/kept";
import { useLive } from "../../state/live";
import { editWorkflow, workflowsChanged } from "./data";
import { Difference } from "./difference";

/** A local model may take minutes, and is asked twice after a mistake. */
const PATIENCE_MS = 10 * 60_000;

const periodWords = ({ unit, offset }: Period): string =>
  new Intl.RelativeTimeFormat(language.tag, { numeric: "auto" }).format(offset, unit);

export function ChangeInWords({ workflow: { id } }: { workflow: Workflow }) {
  const [words, setWords] = useKept(`change to ${id}`, "");
  const { reply: offers } = useLive<{ items: DateOffer[] }>(`/workflows/${id}/dates`, workflowsChanged);
  const asking = useAction<ProposedChange>();
  const propose = (body: WishedChange) =>
    api<ProposedChange>("POST", `/workflows/${id}/proposals`, { body, timeoutMs: PATIENCE_MS });
  const saved = () => {
    setWords("");
    asking.reset();
  };
  return (
    <Card>
      <form className="space-y-3" onSubmit={asking.submit(() => propose({ words }))}>
        <TextField
          label={t("flow.change")}
          hint={t("flow.change.hint")}
          placeholder={t("flow.change.example")}
          maxLength={1000}
          value={words}
          onValue={setWords}
        />
        <Button type="submit" busy={asking.busy} disabled={!words.trim()}>
          {t("flow.change.propose")}
        </Button>
      </form>
      {!asking.result &&
        offers?.items.map(({ period, text }) => (
          <div key={`${period.unit} ${period.offset}`} className="flex flex-wrap items-center gap-2">
            <span className="min-w-0 text-muted-foreground wrap-anywhere">{t("flow.change.fixed", { text })}</span>
            <Button size="small" icon={CalendarSync} onClick={() => asking.run(() => propose({ moving: period }))}>
              {t("flow.change.move", { period: periodWords(period) })}
            </Button>
          </div>
        ))}
      <Alert>{asking.error}</Alert>
      {asking.result && <Proposed workflowId={id} proposal={asking.result} onSaved={saved} onDrop={asking.reset} />}
    </Card>
  );
}

function Proposed(props: { workflowId: string; proposal: ProposedChange; onSaved: () => void; onDrop: () => void }) {
  const { definition, version, changes, value_changes } = props.proposal;
  const saving = useAction();
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    section.current?.scrollIntoView({ block: "nearest" });
  }, []);
  const save = () => editWorkflow(props.workflowId, { definition, version }).then(props.onSaved);
  return (
    <section ref={section} aria-label={t("flow.change.proposed")} className="scroll-mb-4 space-y-1.5 border-t pt-3">
      <p role="status" className="font-medium">
        {t("flow.change.proposed")}
      </p>
      <Difference changes={changes} valueChanges={value_changes} params={definition.params} />
      <Alert>{saving.error}</Alert>
      <div className="flex flex-wrap gap-2 pt-1.5">
        <Button variant="primary" busy={saving.busy} onClick={() => saving.run(save)}>
          {t("flow.change.save")}
        </Button>
        <Button onClick={props.onDrop}>{t("flow.change.drop")}</Button>
      </div>
    </section>
  );
}
