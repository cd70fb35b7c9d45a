// A backend that is away, and the quick ways to give it its new address.
import { useState } from "react";
import { Button, buttonClass } from "../../components/button";
import { Dialog } from "../../components/dialog";
import { Alert } from "../../components/feedback";
import { Input } from "../../components/field";
import { FormFoot } from "../../components/form-foot";
import type { Backend, Task } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { refresh, useHub } from "../../state/hub";
import { AdminLink } from "../admin-link";
import { HubWords } from "../hub-words";
import { isAddressOfAPI, isBareAddress } from "./address";

/** With these, the server has answered, so its address is right. */
const ANSWERED = ["rate_limited", "loading", "auth", "model_not_found"];

/** A browser's token may not change a backend, so the panel passes the address on to its form on the admin page. */
async function giveAddress({ id }: Backend, url: string): Promise<void> {
  const { me, adminUrl } = useHub.getState();
  if (me?.admin) await api("PATCH", `/backends/${id}`, { body: { url } });
  else window.open(`${adminUrl}backends/${id}/${encodeURIComponent(url)}`, "_blank", "noreferrer");
}

const useBackend = (id: string) => useHub((hub) => hub.backends?.find((backend) => backend.id === id));

/** Shows nothing to someone who cannot change backends. */
export function FixBackend({ id }: { id: string }) {
  const admin = useHub((hub) => hub.me?.owner_is_admin);
  const exists = useBackend(id) !== undefined;
  return (
    admin && (
      <AdminLink to={exists ? `backends/${id}` : "backends"} className={buttonClass({ size: "small" })}>
        {t(exists ? "task.fixBackend" : "nav.backends")}
      </AdminLink>
    )
  );
}

/** Why a task waits for its backend. */
export function Outage({ task }: { task: Task }) {
  const admin = useHub((hub) => hub.me?.owner_is_admin);
  const backend = useBackend(task.backend_id);
  const mayHaveMoved = admin && backend && !ANSWERED.includes(task.waiting_reason?.code ?? "");
  return (
    <Alert tone="warning" title={t("status.waiting_backend")}>
      <HubWords failure={task.waiting_reason} english={task.waiting_for} />
      {backend && <p>{t("advice.waiting_backend")}</p>}
      {mayHaveMoved && <NewAddress backend={backend} />}
      <FixBackend id={task.backend_id} />
    </Alert>
  );
}

function NewAddress({ backend }: { backend: Backend }) {
  const [url, setUrl] = useState("");
  const { busy, error, submit } = useAction();
  const label = t("outage.address", { name: backend.name });
  return (
    <form className="space-y-1.5 py-1" onSubmit={submit(() => giveAddress(backend, url.trim()).then(() => setUrl("")))}>
      <div className="flex gap-2">
        <Input
          aria-label={label}
          placeholder={t("outage.paste")}
          inputMode="url"
          required
          value={url}
          onChange={({ target }) => setUrl(target.value)}
        />
        <Button type="submit" variant="primary" busy={busy}>
          {t("outage.use")}
        </Button>
      </div>
      {error && (
        <p role="alert" className="text-destructive">
          {error}
        </p>
      )}
    </form>
  );
}

export interface PastedAddress {
  backend: Backend;
  url: string;
}

/** Recognises a backend's new address in what was typed into the chat. It is only ever offered. */
export async function pastedAddress(text: string, backendId = "", running?: Task): Promise<PastedAddress | undefined> {
  const url = text.trim();
  if (!useHub.getState().me?.owner_is_admin || !isBareAddress(url)) return undefined;
  await refresh(["backends"]);
  const backend = useHub.getState().backends?.find(({ id }) => id === (running?.backend_id ?? backendId));
  const held = running?.waiting_reason && (running.status === "waiting_backend" || running.status === "running");
  return backend && (held || backend.health.state === "down" || isAddressOfAPI(url)) ? { backend, url } : undefined;
}

interface OfferProps extends PastedAddress {
  onTaken: () => void;
  onDeclined: () => void;
  onClose: () => void;
}

export function AddressOffer({ backend, url, onTaken, onDeclined, onClose }: OfferProps) {
  const { busy, error, run } = useAction();
  return (
    <Dialog title={t("outage.offer", { name: backend.name })} onClose={onClose}>
      {(close) => (
        <>
          <p className="font-medium wrap-anywhere">{url}</p>
          <p className="text-muted-foreground">{t("outage.offer.hint")}</p>
          <FormFoot error={error}>
            <Button
              variant="primary"
              busy={busy}
              onClick={() => run(() => giveAddress(backend, url).then(onTaken).then(close))}
            >
              {t("outage.offer.take")}
            </Button>
            <Button
              onClick={() => {
                close();
                onDeclined();
              }}
            >
              {t("outage.offer.decline")}
            </Button>
          </FormFoot>
        </>
      )}
    </Dialog>
  );
}
