// Gives a backend a new address that was pasted somewhere other than its form.
import { Button, buttonClass } from "../../components/button";
import { Dialog } from "../../components/dialog";
import { FormFoot } from "../../components/form-foot";
import { Card, Page } from "../../components/layout";
import type { Backend, Task } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { go } from "../../lib/route";
import { useAction } from "../../lib/use-action";
import { isAwaited, refresh, useHub } from "../../state/hub";
import { isAddressOfAPI, isBareAddress } from "./address";

/** A browser's token may not change a backend, so the panel has the admin page ask for a confirmation. */
export async function giveAddress({ id }: Backend, url: string): Promise<void> {
  const { me, adminUrl } = useHub.getState();
  if (me?.admin) await api("PATCH", `/backends/${id}`, { body: { url } });
  else window.open(`${adminUrl}backends/${id}/${encodeURIComponent(url)}`, "_blank", "noreferrer");
}

/** Says in the panel that one more click will be needed. */
export function ConfirmedElsewhere() {
  const admin = useHub((hub) => hub.me?.admin);
  return !admin && <p className="text-xs">{t("outage.confirmedElsewhere")}</p>;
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
  const { backends = [] } = useHub.getState();
  const own = backends.find(({ id }) => id === (running?.backend_id ?? backendId));
  const held = running?.waiting_reason && (running.status === "waiting_backend" || running.status === "running");
  if (own && (held || own.health.state === "down")) return { backend: own, url };
  // The task that waits may be another chat's or a schedule's, on another backend.
  const backend = backends.find(({ id }) => isAwaited(id)) ?? (isAddressOfAPI(url) ? own : undefined);
  return backend && { backend, url };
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
          <WhatGoesThere url={url} />
          <ConfirmedElsewhere />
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

/** Any web page can link here, so nothing is saved without a click. */
export function ConfirmAddress({ backend, url }: PastedAddress) {
  const { busy, error, run } = useAction();

  async function confirm() {
    await giveAddress(backend, url);
    window.close(); // only a tab that was opened for this will close
    go("backends");
  }

  return (
    <Page title={t("outage.offer", { name: backend.name })}>
      <Card>
        <WhatGoesThere url={url} />
        <FormFoot error={error}>
          <Button variant="primary" busy={busy} onClick={() => run(confirm)}>
            {t("outage.offer.take")}
          </Button>
          <a href="#/backends" className={buttonClass({ variant: "ghost" })}>
            {t("cancel")}
          </a>
        </FormFoot>
      </Card>
    </Page>
  );
}

function WhatGoesThere({ url }: { url: string }) {
  return (
    <>
      <p className="font-medium wrap-anywhere">{url}</p>
      <p className="text-muted-foreground">{t("outage.offer.hint")}</p>
    </>
  );
}
