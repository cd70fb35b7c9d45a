import { Cpu, Download, Plus, Radar } from "lucide-react";
import { useEffect } from "react";
import { Button, buttonClass } from "../../components/button";
import { ConfirmButton } from "../../components/dialog";
import { Alert, Badge, Empty } from "../../components/feedback";
import { Card, Page } from "../../components/layout";
import type { Backend, Diagnosis, Health, ListBackend } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useRoute } from "../../lib/route";
import { useAction } from "../../lib/use-action";
import { editSettings, refresh, useHub } from "../../state/hub";
import { failureText } from "../hub-words";
import { TestResult, testBackend } from "./diagnosis";
import { BackendForm } from "./form";
import { GetModel } from "./get-model";
import { ConfirmAddress } from "./new-address";
import { Fallback, FollowAdmins, Roles } from "./roles";

/** Health is not stored, so no event announces it. */
const HEALTH_EVERY_MS = 5000;

export function useFreshHealth(): void {
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refresh(["backends"]), HEALTH_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
}

export function Backends() {
  const { item, passed } = useRoute();
  const edited = useHub((hub) => hub.backends?.find(({ id }) => id === item));
  const admin = useHub((hub) => hub.me?.admin);
  if (!admin) return <BackendList />;
  if (item === "get") return <GetModelPage />;
  if (edited && passed) return <ConfirmAddress backend={edited} url={passed} />;
  return edited || item === "new" ? <BackendForm key={item} stored={edited} /> : <BackendList gone={item !== ""} />;
}

function GetModelPage() {
  return (
    <Page title={t("getModel")}>
      <Card>
        <GetModel />
      </Card>
    </Page>
  );
}

function BackendList({ gone }: { gone?: boolean }) {
  const { backends = [], settings, me } = useHub();
  const discovery = useAction<ListBackend>();
  useFreshHealth();

  const names = discovery.result?.items.map(({ name }) => name).join(", ");
  const actions = (
    <>
      <Button icon={Radar} busy={discovery.busy} onClick={() => discovery.run(() => api("POST", "/backends/discover"))}>
        {t("backends.discover")}
      </Button>
      <a href="#/backends/get" className={buttonClass()}>
        <Download /> {t("getModel")}
      </a>
      <a href="#/backends/new" className={buttonClass({ variant: "primary" })}>
        <Plus /> {t("backends.add")}
      </a>
    </>
  );
  return (
    <Page
      title={t("nav.backends")}
      hint={t(me?.admin ? "backends.hint" : "backends.hint.member")}
      actions={me?.admin && actions}
    >
      <Alert>{discovery.error}</Alert>
      <Alert tone="neutral">{gone && t("backends.gone")}</Alert>
      {discovery.result && (
        <Alert tone={names ? "success" : "neutral"}>
          {names ? t("backends.found", { names }) : t("backends.foundNone")}
        </Alert>
      )}
      {backends.map((backend) => (
        <BackendCard key={backend.id} backend={backend} managed={me?.admin} />
      ))}
      {settings && backends.length > 0 ? (
        <>
          <Alert tone="warning">{!settings.acting_backend_id && t("backends.noDefault")}</Alert>
          <Roles backends={backends} settings={settings} />
          <Fallback backends={backends} order={settings.fallback_backend_ids} />
          {!me?.admin && me?.own_backends && <FollowAdmins />}
        </>
      ) : (
        <Empty
          icon={Cpu}
          title={t("chat.noBackend")}
          hint={t(me?.admin ? "backends.empty.hint" : "backends.askAdmin")}
        />
      )}
    </Page>
  );
}

const healthTones = { up: "success", down: "error", unknown: "neutral" } as const;

export function HealthBadge({ health: { state } }: { health: Health }) {
  return (
    <Badge dot tone={healthTones[state]}>
      {t(`health.${state}`)}
    </Badge>
  );
}

function BackendCard({ backend, managed }: { backend: Backend; managed?: boolean }) {
  const { id, name, health } = backend;
  const test = useAction<Diagnosis>();
  const choosing = useAction();
  return (
    <Card aria-label={name}>
      <div className="flex flex-wrap items-center gap-3">
        <div className="min-w-0 flex-1 basis-56">
          <div className="flex flex-wrap items-center gap-x-2">
            <h2 className="truncate font-medium">{name}</h2>
            {backend.default && <Badge tone="accent">{t("backends.default")}</Badge>}
            <HealthBadge health={health} />
            {health.running > 0 && (
              <Badge>{t("health.load", { running: health.running, queued: health.queued })}</Badge>
            )}
          </div>
          <p className="mt-0.5 truncate">{backend.model}</p>
          <p className="truncate text-xs text-muted-foreground">{backend.url}</p>
        </div>
        <div className="flex flex-wrap gap-2">
          {!backend.default && (
            <Button
              size="small"
              busy={choosing.busy}
              onClick={() => choosing.run(() => editSettings({ acting_backend_id: id }))}
            >
              {t("backends.makeDefault")}
            </Button>
          )}
          {managed && (
            <>
              <Button size="small" busy={test.busy} onClick={() => test.run(() => testBackend({ id }))}>
                {t("test")}
              </Button>
              <a href={`#/backends/${id}`} className={buttonClass({ size: "small" })}>
                {t("edit")}
              </a>
              <ConfirmButton
                label={t("remove")}
                title={t("backends.remove.title", { name })}
                hint={t("backends.remove.hint")}
                onConfirm={() => api("DELETE", `/backends/${id}`)}
              />
            </>
          )}
        </div>
      </div>
      <TestResult {...test} />
      <Alert>
        {choosing.error ??
          (health.state === "down" && !test.result && !test.busy && failureText(health.failure, health.message))}
      </Alert>
    </Card>
  );
}
