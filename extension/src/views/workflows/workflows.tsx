import { Plus, Upload, Workflow as WorkflowIcon } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Button } from "../../components/button";
import { Alert, Badge, Empty, Loading } from "../../components/feedback";
import { Card, Page } from "../../components/layout";
import { Retry } from "../../components/retry";
import type { Workflow } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { plural } from "../../lib/format";
import { go, useRoute } from "../../lib/route";
import { useAction } from "../../lib/use-action";
import { hostOf } from "../../shared/site";
import { useLive } from "../../state/live";
import { StandingFiles } from "../standing-files";
import { sendFile, workflowsChanged } from "./data";
import { WorkflowDetail } from "./detail";
import { NEW, NewWorkflow } from "./editor/new-workflow";
import { everyStep } from "./editor/tree";

const LISTED = 500;

/** In the panel, workflows run in its own browser, and `recorder` can record one. */
export function Workflows({ browserId, recorder }: { browserId?: string; recorder?: ReactNode }) {
  const { item } = useRoute();
  const importing = useAction();
  const chooser = useRef<HTMLInputElement>(null);
  if (item === NEW) return <NewWorkflow ownBrowserId={browserId} />;
  if (item) return <WorkflowDetail key={item} id={item} ownBrowserId={browserId} />;

  const add = async (body: File) => go(`workflows/${(await sendFile<Workflow>("/workflows/import", body)).id}`);
  const actions = (
    <>
      <Button icon={Plus} onClick={() => go(`workflows/${NEW}`)}>
        {t("flow.new")}
      </Button>
      <Button icon={Upload} busy={importing.busy} onClick={() => chooser.current?.click()}>
        {t("flow.import")}
      </Button>
    </>
  );
  return (
    <Page title={t("nav.workflows")} hint={t("flow.hint")} actions={actions}>
      <input
        ref={chooser}
        type="file"
        accept=".json"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) void importing.run(() => add(file).finally(() => (target.value = "")));
        }}
      />
      <Alert>{importing.error}</Alert>
      {recorder}
      <Listings />
      <StandingFiles />
    </Page>
  );
}

function Listings() {
  const kept = useLive<{ items: Workflow[] }>(`/workflows?kind=kept&limit=${LISTED}`, workflowsChanged);
  const drafts = useLive<{ items: Workflow[] }>(`/workflows?kind=draft&limit=${LISTED}`, workflowsChanged);
  const error = kept.error ?? drafts.error;
  if (!kept.reply || !drafts.reply)
    return error ? <Retry error={error} onRetry={() => Promise.all([kept.reload(), drafts.reload()])} /> : <Loading />;
  const [lasting, passing] = [kept.reply.items, drafts.reply.items];
  if (lasting.length + passing.length === 0)
    return <Empty icon={WorkflowIcon} title={t("flow.empty")} hint={t("flow.empty.hint")} />;
  return (
    <>
      {lasting.length > 0 && <Listing workflows={lasting} />}
      {passing.length > 0 && (
        <>
          <div className="pt-2">
            <h2 className="font-semibold">{t("flow.drafts")}</h2>
            <p className="text-muted-foreground">{t("flow.drafts.hint")}</p>
          </div>
          <Listing workflows={passing} />
        </>
      )}
    </>
  );
}

function Listing({ workflows }: { workflows: Workflow[] }) {
  return (
    <Card className="space-y-0 divide-y overflow-hidden p-0">
      {workflows.map(({ id, name, start_url, steps, auto_run }) => (
        <a key={id} href={`#/workflows/${id}`} className="block px-3 py-2.5 -outline-offset-2 hover:bg-muted">
          <span className="line-clamp-2 font-medium">{name}</span>
          <span className="mt-0.5 flex flex-wrap items-center gap-x-2 text-xs text-muted-foreground">
            {hostOf(start_url)} ·{" "}
            {t(`flow.count.${plural(everyStep(steps).length)}`, { count: everyStep(steps).length })}
            {auto_run && <Badge tone="accent">{t("flow.auto.badge")}</Badge>}
          </span>
        </a>
      ))}
    </Card>
  );
}
