// Says that a browser's extension is older than the hub, and how to update it.
import { Download, RefreshCw } from "lucide-react";
import { useState } from "react";
import { Button } from "../../components/button";
import { Dialog } from "../../components/dialog";
import { Alert } from "../../components/feedback";
import type { Browser } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { download } from "../../lib/download";
import { useAction } from "../../lib/use-action";
import { useHub } from "../../state/hub";

/** The panel speaks of its own browser, and the admin page of one that is online. */
export function Outdated() {
  const ownId = useHub((hub) => hub.me?.browser_id);
  const browser = useHub((hub) =>
    hub.browsers?.find(({ id, online, outdated }) => outdated && (ownId ? id === ownId : online)),
  );
  return (
    browser && (
      <Alert tone="warning" className="rounded-none">
        {t("outdated.notice", { name: browser.name })} <HowToUpdate browser={browser} />
      </Alert>
    )
  );
}

export function HowToUpdate({ browser }: { browser: Browser }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="link" onClick={() => setOpen(true)}>
        {t("outdated.update")}
      </button>
      {open && (
        <Dialog title={t("outdated.update")} onClose={() => setOpen(false)}>
          {() => <Steps browser={browser} />}
        </Dialog>
      )}
    </>
  );
}

function Steps({ browser }: { browser: Browser }) {
  const own = useHub((hub) => hub.me?.browser_id === browser.id);
  const saving = useAction();
  return (
    <>
      <ol className="list-decimal space-y-4 pl-5">
        <li className="space-y-2">
          <p>{t("outdated.unzip")}</p>
          <Button icon={Download} busy={saving.busy} onClick={() => saving.run(() => download("GET", "/extension"))}>
            {t("pairing.download")}
          </Button>
          <Alert>{saving.error}</Alert>
          <p className="text-muted-foreground">
            {t("outdated.command")} <code>errand extension --out {t("outdated.folder")}</code>
          </p>
        </li>
        <li className="space-y-2">{own ? <Reload browser={browser} /> : t("outdated.reload.there")}</li>
      </ol>
      <p className="text-muted-foreground">{t("outdated.own")}</p>
    </>
  );
}

/** Returns false while the folder still holds the version that runs. */
async function reloadIfUpdated(running: string): Promise<boolean> {
  const inFolder: { version: string } = await (await fetch("manifest.json", { cache: "no-store" })).json();
  if (inFolder.version !== running) chrome.runtime.reload();
  return inFolder.version !== running;
}

function Reload({ browser }: { browser: Browser }) {
  // Reloading empties the record by which an action happens only once.
  const working = useHub((hub) => hub.underWay.some((task) => task.browser_id === browser.id));
  const { busy, error, result, run } = useAction<boolean>();
  return (
    <>
      <p>{t(working ? "outdated.working" : "outdated.reload.hint")}</p>
      <Button
        icon={RefreshCw}
        disabled={working}
        busy={busy}
        onClick={() => run(() => reloadIfUpdated(browser.version))}
      >
        {t("outdated.reload")}
      </Button>
      <Alert>{result === false ? t("outdated.same", { version: browser.version }) : error}</Alert>
    </>
  );
}
