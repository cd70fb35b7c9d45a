import type { ReactNode } from "react";
import { ConfirmButton } from "../../../components/dialog";
import { Alert, Badge } from "../../../components/feedback";
import { Card, Disclosure } from "../../../components/layout";
import { Paging } from "../../../components/paging";
import type { Event, FinishedItem, Workflow } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import { api } from "../../../lib/api";
import { formatTime } from "../../../lib/format";
import { usePages } from "../../../lib/use-pages";
import { useLive } from "../../../state/live";
import { Choices } from "../../unconfirmed";
import { workflowsChanged } from "../data";
import { everyStep } from "../editor/tree";
import { runChanged } from "./report";

const stale = (event: Event): boolean => runChanged(event) || workflowsChanged(event);
const idOf = ({ id }: FinishedItem): string => id;

/** The items of loops with a key: those that wait for the user's word, and those that no run does again. */
export function FinishedCard({ workflow: { id, steps } }: { workflow: Workflow }) {
  const { reply, reload } = useLive<{ items: FinishedItem[] }>(`/workflows/${id}/finished?state=waiting`, stale);
  const waiting = reply?.items ?? [];
  if (waiting.length === 0 && !everyStep(steps).some(({ key }) => key)) return null;
  return (
    <Card aria-label={t("flow.finished")}>
      {waiting.length > 0 && (
        <Alert tone="warning" title={t("flow.finished.waiting")}>
          <p>{t("flow.finished.waiting.hint")}</p>
        </Alert>
      )}
      {waiting.map((item) => (
        <Item key={item.id} item={item}>
          <Choices
            canBeTaken
            onChoice={(unconfirmed) =>
              api("POST", `/workflows/${id}/finished/settle`, { body: { item: item.id, unconfirmed } }).then(reload)
            }
          />
        </Item>
      ))}
      <Disclosure className="font-medium" summary={t("flow.finished")}>
        <Finished key={waiting.length} workflowId={id} onCleared={reload} />
      </Disclosure>
    </Card>
  );
}

function Finished({ workflowId, onCleared }: { workflowId: string; onCleared: () => Promise<void> }) {
  const pages = usePages(`/workflows/${workflowId}/finished?state=finished`, idOf);
  const { items, setItems } = pages;
  async function forget(item?: FinishedItem) {
    await api("DELETE", `/workflows/${workflowId}/finished${item ? `/${item.id}` : ""}`);
    setItems((before) => before?.filter(({ id }) => item && id !== item.id));
    await onCleared();
  }
  if (!items) return <Paging pages={pages} />;
  return (
    <div className="space-y-2">
      <p className="text-muted-foreground">{t(items.length > 0 ? "flow.finished.hint" : "none")}</p>
      {items.map((item) => (
        <Item key={item.id} item={item}>
          <ConfirmButton
            label={t("flow.finished.forget")}
            title={t("flow.finished.forget.title", { item: item.key })}
            hint={t("flow.finished.forget.hint")}
            onConfirm={() => forget(item)}
          />
        </Item>
      ))}
      {items.length > 0 && <Paging pages={pages} />}
      {items.length > 0 && (
        <ConfirmButton
          label={t("flow.finished.clear")}
          title={t("flow.finished.clear.title")}
          hint={t("flow.finished.clear.hint")}
          onConfirm={() => forget()}
        />
      )}
    </div>
  );
}

function Item({ item, children }: { item: FinishedItem; children: ReactNode }) {
  const { key, state, step, updated_at } = item;
  return (
    <fieldset aria-label={key} className="flex min-w-0 flex-wrap items-center gap-2 border-t pt-2">
      <div className="min-w-0 flex-1 basis-36">
        <p className="wrap-anywhere">{key}</p>
        <p className="flex flex-wrap items-center gap-x-2 text-xs text-muted-foreground">
          <time dateTime={updated_at}>{formatTime(updated_at)}</time>
          {state !== "finished" && <Badge tone="warning">{t(`flow.finished.${state}`)}</Badge>}
          {state !== "finished" && step && t("flow.step", { number: step })}
        </p>
      </div>
      {children}
    </fieldset>
  );
}
