import { useState } from "react";
import { Button } from "../components/button";
import { Alert } from "../components/feedback";
import { TextField } from "../components/field";
import { Doorway } from "../components/layout";
import { t } from "../i18n";
import { useAction } from "../lib/use-action";
import { pair, parseCode } from "../shared/pairing";
import { discardRecording } from "../shared/recording";
import { describePairingError, useLink } from "./link";

export function Pair() {
  const { pairing, untold, downloadUsed } = useLink();
  const [code, setCode] = useState("");
  const [name, setName] = useState("");
  const { busy, error, submit, reset } = useAction(describePairingError);
  const hub = parseCode(code)?.hubUrl;

  function onCode(value: string) {
    setCode(value);
    reset();
  }

  // A recording holds what the person before has typed.
  const pairAfresh = () => discardRecording().then(() => pair(code, name));

  return (
    <Doorway title={t("pair.title")} intro={t("pair.intro")}>
      <Alert tone="warning">{pairing ? t("link.revoked.help") : untold && t("settings.unpair.untold")}</Alert>
      <Alert tone="warning">{!pairing && downloadUsed && t("pair.downloadUsed")}</Alert>
      <form className="space-y-4" onSubmit={submit(pairAfresh)}>
        <TextField
          label={t("pair.code")}
          placeholder="http://…/#pair=…"
          required
          autoFocus
          value={code}
          onValue={onCode}
        />
        <TextField label={t("pair.name")} maxLength={80} value={name} onValue={setName} />
        <Alert tone="accent">{hub && t("pair.with", { hub })}</Alert>
        <Button type="submit" variant="primary" className="w-full" busy={busy}>
          {t("pair.submit")}
        </Button>
        <Alert>{error}</Alert>
      </form>
    </Doorway>
  );
}
