import { Download } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { Button } from "../../components/button";
import { CopyField } from "../../components/copy-field";
import { Alert, Loading } from "../../components/feedback";
import { Retry } from "../../components/retry";
import type { Browser, Pairing } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api, messageOf } from "../../lib/api";
import { download } from "../../lib/download";
import { formatDuration } from "../../lib/format";
import { useAction } from "../../lib/use-action";
import { useNow } from "../../lib/use-now";

/** Offers the paired download and a code, until a new browser appears. */
export function PairingWays({ browsers, onDone }: { browsers: Browser[]; onDone: () => void }) {
  const [known] = useState(() => new Set(browsers.map(({ id }) => id)));
  const saving = useAction();
  const newcomer = browsers.find(({ id }) => !known.has(id));
  if (newcomer) {
    return (
      <>
        <Alert tone="success" title={t("pairing.paired", { name: newcomer.name })}>
          {t("home.task.hint")}
        </Alert>
        <Button variant="primary" autoFocus onClick={onDone}>
          {t("approval.done")}
        </Button>
      </>
    );
  }
  return (
    <>
      <section className="space-y-2.5">
        <h3 className="font-semibold">{t("pairing.fresh")}</h3>
        <Button
          variant="primary"
          icon={Download}
          busy={saving.busy}
          onClick={() => saving.run(() => download("POST", "/pairings/extension"))}
        >
          {t("pairing.download")}
        </Button>
        <Alert>{saving.error}</Alert>
        <ol className="list-decimal space-y-1 pl-5 text-muted-foreground">
          <li>{t("pairing.unzip")}</li>
          <li>{t("pairing.developer")}</li>
          <li>{t("pairing.load")}</li>
        </ol>
      </section>
      <section className="space-y-2.5 border-t pt-4">
        <h3 className="font-semibold">{t("pairing.installed")}</h3>
        <p className="text-muted-foreground">{t("pairing.paste")}</p>
        <Code />
      </section>
    </>
  );
}

function Code() {
  const [{ pairing, error }, setState] = useState<{ pairing?: Pairing; error?: string }>({});
  const now = useNow();
  const renew = useCallback(() => {
    api<Pairing>("POST", "/pairings").then(
      (pairing) => setState({ pairing }),
      (error) => setState({ error: messageOf(error) }),
    );
  }, []);
  useEffect(renew, [renew]);
  if (!pairing) return error ? <Retry error={error} onRetry={renew} /> : <Loading />;
  const left = Date.parse(pairing.expires_at) - now;
  return (
    <>
      <CopyField label={t("pair.code")} value={pairing.code} />
      <p className="text-xs text-muted-foreground">
        {left > 0 ? t("pairing.expires", { time: formatDuration(left) }) : t("pairing.expired")}{" "}
        <button type="button" className="link" onClick={renew}>
          {t("pairing.renew")}
        </button>
      </p>
      <Alert tone="neutral">
        {/^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/.test(pairing.code) && t("pairing.loopback")}
      </Alert>
    </>
  );
}
