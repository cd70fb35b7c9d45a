import { AppWindow, Plus } from "lucide-react";
import { Button, buttonClass } from "../../components/button";
import { ConfirmButton, Dialog } from "../../components/dialog";
import { Badge, Empty } from "../../components/feedback";
import { TextField } from "../../components/field";
import { FormFoot } from "../../components/form-foot";
import { Card, Page } from "../../components/layout";
import type { Browser } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { formatTime } from "../../lib/format";
import { go, useRoute } from "../../lib/route";
import { useAction } from "../../lib/use-action";
import { useHub } from "../../state/hub";
import { useKept } from "../../state/kept";
import { HowToUpdate } from "./outdated";
import { PairingWays } from "./pairing";

export function Browsers() {
  const browsers = useHub((hub) => hub.browsers) ?? [];
  const { item } = useRoute();
  const pair = (
    <a href="#/browsers/new" className={buttonClass({ variant: "primary" })}>
      <Plus /> {t("browsers.pair")}
    </a>
  );
  return (
    <Page title={t("nav.browsers")} hint={t("browsers.hint")} actions={pair}>
      {browsers.length === 0 && <Empty icon={AppWindow} title={t("chat.noBrowser")} hint={t("browsers.empty.hint")} />}
      {browsers.map((browser) => (
        <BrowserCard key={browser.id} browser={browser} />
      ))}
      {item === "new" && (
        <Dialog title={t("browsers.pair")} onClose={() => go("browsers")}>
          {(close) => <PairingWays browsers={browsers} onDone={close} />}
        </Dialog>
      )}
    </Page>
  );
}

function BrowserCard({ browser }: { browser: Browser }) {
  const { id, name, online, last_seen_at, version } = browser;
  const [renaming, setRenaming] = useKept<true>(`browser ${browser.id}`);
  const facts = [
    version && t("browsers.version", { version }),
    !online && last_seen_at && t("browsers.seen", { time: formatTime(last_seen_at) }),
  ];
  return (
    <Card aria-label={name} className="flex flex-wrap items-center gap-3 space-y-0">
      <div className="min-w-0 flex-1 basis-52">
        <div className="flex items-center gap-2">
          <h2 className="truncate font-medium">{name}</h2>
          <Badge dot tone={online ? "success" : "neutral"}>
            {t(online ? "browsers.online" : "browsers.offline")}
          </Badge>
          {browser.unencrypted && <Badge tone="warning">{t("unencrypted")}</Badge>}
          {browser.outdated && <Badge tone="warning">{t("outdated")}</Badge>}
        </div>
        <p className="text-muted-foreground">{facts.filter(Boolean).join(" · ")}</p>
        {browser.outdated && <HowToUpdate browser={browser} />}
      </div>
      <div className="flex gap-2">
        <Button size="small" onClick={() => setRenaming(true)}>
          {t("browsers.rename")}
        </Button>
        <ConfirmButton
          label={t("browsers.revoke")}
          title={t("browsers.revoke.title", { name })}
          hint={t("browsers.revoke.hint")}
          onConfirm={() => api("DELETE", `/browsers/${id}`)}
        />
      </div>
      {renaming && (
        <Dialog title={t("browsers.rename")} onClose={() => setRenaming(undefined)}>
          {(close) => <Rename browser={browser} onDone={close} />}
        </Dialog>
      )}
    </Card>
  );
}

function Rename({ browser, onDone }: { browser: Browser; onDone: () => void }) {
  const [name, setName] = useKept(`browser ${browser.id}/name`, browser.name);
  const { busy, error, submit } = useAction();
  return (
    <form
      className="space-y-4"
      onSubmit={submit(() => api("PATCH", `/browsers/${browser.id}`, { body: { name } }).then(onDone))}
    >
      <TextField
        label={t("name")}
        required
        maxLength={80}
        value={name}
        onValue={setName}
        onFocus={(event) => event.target.select()}
      />
      <FormFoot error={error}>
        <Button type="submit" variant="primary" busy={busy}>
          {t("save")}
        </Button>
      </FormFoot>
    </form>
  );
}
