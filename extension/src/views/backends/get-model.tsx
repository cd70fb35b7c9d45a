// Gets a model onto the hub's machine, for an admin who has none.
import { Download } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { Button } from "../../components/button";
import { CopyField } from "../../components/copy-field";
import { Alert, Badge } from "../../components/feedback";
import { TextField } from "../../components/field";
import { Disclosure } from "../../components/layout";
import type { ListBackend, ModelDownload, ModelOffer, ModelWish } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api, hasStatus, messageOf } from "../../lib/api";
import { formatGigabytes } from "../../lib/format";
import { useAction } from "../../lib/use-action";
import { useHub } from "../../state/hub";
import { failureText } from "../hub-words";

const PATH = "/local-model";
const DOWNLOADING_EVERY_MS = 500;
/** Nothing announces that a runner has been installed. */
const IDLE_EVERY_MS = 3000;

function useOffer() {
  const [state, setState] = useState<{ offer?: ModelOffer; error?: string }>({});
  const reload = useCallback(async () => {
    try {
      setState({ offer: await api<ModelOffer>("GET", PATH) });
    } catch (error) {
      setState(({ offer }) => ({ offer, error: messageOf(error) }));
    }
  }, []);
  const every = state.offer?.download?.stage === "downloading" ? DOWNLOADING_EVERY_MS : IDLE_EVERY_MS;
  useEffect(() => {
    void reload();
    const timer = setInterval(() => document.hidden || reload(), every);
    return () => clearInterval(timer);
  }, [reload, every]);
  return { ...state, reload };
}

export function GetModel() {
  const { offer, error, reload } = useOffer();
  const action = useAction((error) => (hasStatus(error, 422) ? t("getModel.file.refused") : messageOf(error)));
  const send = (method: string, body?: ModelWish) => action.run(() => api(method, PATH, { body }).then(reload));
  const added = useHub((hub) => hub.backends?.find(({ id }) => id === offer?.download?.backend_id));
  if (!offer) return <Alert>{error}</Alert>;
  const { download } = offer;
  return (
    <div className="w-full space-y-3">
      {added && (
        <Alert tone="success">
          <a href="#/backends" className="link">
            {t("backends.found", { names: added.model })}
          </a>
        </Alert>
      )}
      {download?.stage === "downloading" ? (
        <Progress download={download} busy={action.busy} onCancel={() => send("DELETE")} />
      ) : (
        <Choice offer={offer} busy={action.busy} onWish={(wish) => send("POST", wish)} />
      )}
      <Alert>{action.error ?? error ?? failureText(download?.failure, download?.failure?.message)}</Alert>
    </div>
  );
}

function Choice({ offer, busy, onWish }: { offer: ModelOffer; busy: boolean; onWish: (wish: ModelWish) => void }) {
  if (offer.runner === "none") return <Install offer={offer} />;
  return (
    <>
      <p>{t(`getModel.${offer.runner}`, { memory: formatGigabytes(offer.memory_bytes / 2 ** 30, 0) })}</p>
      <ul className="divide-y rounded-lg border">
        {offer.models.map(({ id, name, bytes, measured }, index) => (
          <li key={id} className="flex items-center gap-3 px-3 py-2.5">
            <div className="min-w-0 flex-1">
              <p className="flex flex-wrap items-center gap-x-2 font-medium">
                {name} {index === 0 && <Badge tone="accent">{t("getModel.best")}</Badge>}
              </p>
              <p className="text-xs text-muted-foreground">
                {formatGigabytes(bytes / 1e9)} · {t(measured ? "getModel.measured" : "getModel.unmeasured")}
              </p>
            </div>
            <Button
              size="small"
              variant={index === 0 ? "primary" : "outline"}
              icon={Download}
              disabled={busy}
              aria-label={t("getModel.get.named", { name })}
              onClick={() => onWish({ model: id })}
            >
              {t("getModel.get")}
            </Button>
          </li>
        ))}
      </ul>
      {offer.runner === "ollama" && <AlreadyThere />}
      {offer.takes_file && <OwnFile busy={busy} onFile={(file) => onWish({ file })} />}
    </>
  );
}

function Install({ offer }: { offer: ModelOffer }) {
  return (
    <>
      <p>{t("getModel.install")}</p>
      {offer.installs.map(({ name, command }) => (
        <div key={name} className="space-y-1">
          <p className="text-xs font-medium">{name}</p>
          <CopyField label={name} value={command} />
        </div>
      ))}
      <p className="text-xs text-muted-foreground">{t("getModel.install.hint")}</p>
    </>
  );
}

/** An Ollama that was started after the hub may have models already. */
function AlreadyThere() {
  const { busy, error, result, run } = useAction<ListBackend>();
  return (
    <>
      <Button size="small" busy={busy} onClick={() => run(() => api("POST", "/backends/discover"))}>
        {t("getModel.there")}
      </Button>
      <Alert>{error}</Alert>
      <Alert tone="neutral">{result?.items.length === 0 && t("backends.foundNone")}</Alert>
    </>
  );
}

function OwnFile({ busy, onFile }: { busy: boolean; onFile: (file: string) => void }) {
  const [file, setFile] = useState("");
  return (
    <Disclosure summary={t("getModel.file")} className="w-fit">
      <form
        className="mt-2 space-y-2"
        onSubmit={(event) => {
          event.preventDefault();
          onFile(file.trim());
        }}
      >
        <TextField label={t("getModel.file.path")} required value={file} onValue={setFile} />
        <Button type="submit" busy={busy}>
          {t("getModel.file.run")}
        </Button>
      </form>
    </Disclosure>
  );
}

function Progress({ download, busy, onCancel }: { download: ModelDownload; busy: boolean; onCancel: () => void }) {
  const { name, bytes, total } = download;
  const loading = bytes >= total;
  const title = t(loading ? "getModel.loading" : "getModel.downloading", { name });
  return (
    <div className="space-y-2">
      <p role="status" className="font-medium">
        {title}
      </p>
      <progress
        aria-label={title}
        value={loading ? undefined : bytes / total}
        className="block h-2 w-full overflow-hidden rounded-full indeterminate:motion-safe:animate-pulse [&::-webkit-progress-bar]:bg-accent [&::-webkit-progress-value]:bg-primary"
      />
      <div className="flex items-center justify-between gap-3">
        <p className="text-xs text-muted-foreground tabular-nums">
          {total > 0 &&
            t("getModel.progress", { done: formatGigabytes(bytes / 1e9), total: formatGigabytes(total / 1e9) })}
        </p>
        <Button size="small" busy={busy} onClick={onCancel}>
          {t("cancel")}
        </Button>
      </div>
    </div>
  );
}
