import { Upload, Workflow as WorkflowIcon } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Button } from "../../components/button";
import { Alert, Badge, Empty, Loading } from "../../components/feedback";
import { Card, Page } from "../../components/layout";
import { Retry } from "../../components/retry";
import type { Workflow } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { go, useRoute } from "../../lib/route";
import { useAction } from "../../lib/use-action";
import { hostOf, useLive, workflowsChanged } from "./data";
import { WorkflowDetail } from "./detail";

const LISTED = 500;

/** In the panel, workflows run in its own browser, and `recorder` can record one. */
export function Workflows({ browserId, recorder }: { browserId?: string; recorder?: ReactNode }) {
  const { item } = useRoute();
  const importing = useAction();
  const chooser = useRef<HTMLInputElement>(null);
  if (item) return <WorkflowDetail key={item} id={item} ownBrowserId={browserId} />;

  const add = async (body: File) => go(`workflows/${(await api<Workflow>("POST", "/workflows/import", { body })).id}`);
  const actions = (
    <Button icon={Upload} busy={importing.busy} onClick={() => chooser.current?.click()}>
      {t("flow.import")}
    </Button>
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
      <Listing kind="kept" />
      <Listing kind="draft" />
    </Page>
  );
}

function Listing({ kind }: { kind: "kept" | "draft" }) {
  const path = `/workflows?kind=${kind}&limit=${LISTED}`;
  const { reply, error, reload } = useLive<{ items: Workflow[] }>(path, workflowsChanged);
  if (!reply) return error ? <Retry error={error} onRetry={reload} /> : kind === "kept" && <Loading />;
  if (reply.items.length === 0)
    return kind === "kept" && <Empty icon={WorkflowIcon} title={t("flow.empty")} hint={t("flow.empty.hint")} />;
  return (
    <>
      {kind === "draft" && <h2 className="pt-2 font-medium text-muted-foreground">{t("flow.drafts")}</h2>}
      <Card className="space-y-0 divide-y overflow-hidden p-0">
        {reply.items.map(({ id, name, start_url, auto_run }) => (
          <a key={id} href={`#/workflows/${id}`} className="block px-3 py-2.5 -outline-offset-2 hover:bg-muted">
            <span className="line-clamp-2 font-medium">{name}</span>
            <span className="mt-0.5 flex items-center gap-2 text-xs text-muted-foreground">
              {hostOf(start_url)}
              {auto_run && <Badge tone="accent">{t("flow.auto.badge")}</Badge>}
            </span>
          </a>
        ))}
      </Card>
    </>
  );
}
