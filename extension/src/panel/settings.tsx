import { Compass, ExternalLink } from "lucide-react";
import { Button, buttonClass } from "../components/button";
import { ConfirmButton } from "../components/dialog";
import { Checkbox, TextField } from "../components/field";
import { FormFoot } from "../components/form-foot";
import { Card, Page } from "../components/layout";
import { t } from "../i18n";
import { useAction } from "../lib/use-action";
import { useDraft } from "../lib/use-draft";
import { moveHub } from "../shared/pairing";
import { useHub } from "../state/hub";
import { usePreferences } from "../state/preferences";
import { AdminLink } from "../views/admin-link";
import { showChat } from "../views/history";
import { SafetySettings } from "../views/safety/safety";
import { describePairingError, leaveHub, useLink } from "./link";
import { ModeAndModel } from "./mode";

function showTour() {
  usePreferences.setState({ toured: false });
  showChat();
}

export function Settings() {
  const { pairing, status } = useLink();
  const name = useHub((hub) => hub.browsers?.find(({ id }) => id === pairing?.browserId)?.name);
  const draft = useDraft("hub", { address: pairing?.hubUrl ?? "" });
  const moving = useAction<boolean>(describePairingError);
  const remoteSpeech = usePreferences((preferences) => preferences.remoteSpeech);
  const reached = useHub((hub) => hub.stream !== "lost" || hub.settings !== undefined);
  if (!pairing) return null;
  return (
    <Page title={t("nav.settings")}>
      <ModeAndModel />
      {reached && <SafetySettings />}
      <Card>
        <div>
          <h2 className="font-medium">{t("settings.browser")}</h2>
          <p className="text-muted-foreground">{name ?? status?.browserName}</p>
        </div>
        <Checkbox
          label={t("dictate.remote.setting")}
          checked={remoteSpeech}
          onChange={({ target }) => usePreferences.setState({ remoteSpeech: target.checked })}
        />
        <div className="flex flex-wrap gap-2">
          <Button size="small" icon={Compass} onClick={showTour}>
            {t("tour.again")}
          </Button>
          <AdminLink to="" className={buttonClass({ size: "small" })}>
            <ExternalLink /> {t("settings.admin")}
          </AdminLink>
          <ConfirmButton
            label={t("settings.unpair")}
            title={t("settings.unpair.title")}
            hint={t("settings.unpair.hint")}
            onConfirm={() => leaveHub(pairing.browserId)}
          />
        </div>
      </Card>
      <Card>
        <form className="space-y-3" onSubmit={moving.submit(() => draft.save(() => moveHub(draft.values.address)))}>
          <TextField
            label={t("settings.address")}
            hint={t("settings.address.hint")}
            required
            {...draft.field("address")}
            onInput={moving.reset}
          />
          <FormFoot error={moving.error} saved={moving.result} edited={draft.edited}>
            <Button type="submit" size="small" busy={moving.busy}>
              {t("save")}
            </Button>
          </FormFoot>
        </form>
      </Card>
    </Page>
  );
}
