import { useState } from "react";
import { Button } from "../components/button";
import { Alert } from "../components/feedback";
import { TextField } from "../components/field";
import { Doorway } from "../components/layout";
import { t } from "../i18n";
import { useAction } from "../lib/use-action";
import { pair, parseCode } from "../shared/pairing";
import { describePairingError, useLink } from "./link";

export function Pair() {
  const { pairing, untold } = useLink();
  const [code, setCode] = useState("");
  const [name, setName] = useState("");
  const { busy, error, submit, reset } = useAction(describePairingError);
  const hub = parseCode(code)?.hubUrl;

  function onCode(value: string) {
    setCode(value);
    reset();
  }

  return (
    <Doorway title={t("pair.title")} intro={t("pair.intro")}>
      <Alert tone="warning">{pairing ? t("link.revoked.help") : untold && t("settings.unpair.untold")}</Alert>
      <form className="space-y-4" onSubmit={submit(() => pair(code, name))}>
        <TextField
          label={t("pair.code")}
          placeholder="http://…/#pair=…"
          required
          autoFocus
          value={code}
          onValue={onCode}
        />
        <TextField label={t("pair.name")} maxLength={80} value={name} onValue={setName} />
        {error ? <Alert>{error}</Alert> : <Alert tone="accent">{hub && t("pair.with", { hub })}</Alert>}
        <Button type="submit" variant="primary" className="w-full" busy={busy}>
          {t("pair.submit")}
        </Button>
      </form>
    </Doorway>
  );
}
