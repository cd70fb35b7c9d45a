// The two ways in: making the first admin, and logging in.
import { useState } from "react";
import { Button } from "../components/button";
import { Alert } from "../components/feedback";
import { Checkbox, TextField } from "../components/field";
import { Doorway } from "../components/layout";
import { t } from "../i18n";
import { api, hasStatus, messageOf } from "../lib/api";
import { useAction } from "../lib/use-action";
import { checkSession, useSession } from "./session";

export function SetUp() {
  const secret = useSession((session) => session.setupSecret);
  return (
    <Doorway title={t("setup.title")} intro={t(secret ? "setup.intro" : "setup.noLink")}>
      {secret && <Credentials secret={secret} />}
    </Doorway>
  );
}

export function LogIn() {
  return (
    <Doorway title="Errand">
      <Credentials />
    </Doorway>
  );
}

/** With a secret it sets up, and without one it logs in. */
function Credentials({ secret }: { secret?: string }) {
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const [visible, setVisible] = useState(false);
  const { busy, error, submit } = useAction((error) =>
    hasStatus(error, 401) ? t(secret ? "setup.refused" : "login.refused") : messageOf(error),
  );

  async function enter() {
    await api("POST", secret ? "/setup" : "/login", { body: { secret, name, password } });
    await checkSession();
  }

  return (
    <form className="space-y-4" onSubmit={submit(enter)}>
      <TextField
        label={t("name")}
        autoComplete="username"
        autoCapitalize="none"
        required
        autoFocus
        maxLength={64}
        value={name}
        onValue={setName}
      />
      <TextField
        label={t("login.password")}
        hint={secret && t("setup.password.hint")}
        type={visible ? "text" : "password"}
        autoComplete={secret ? "new-password" : "current-password"}
        required
        minLength={secret ? 8 : undefined}
        value={password}
        onValue={setPassword}
      />
      <Checkbox label={t("login.show")} checked={visible} onChange={() => setVisible(!visible)} />
      <Alert>{error}</Alert>
      <Button type="submit" variant="primary" className="w-full" busy={busy}>
        {t(secret ? "setup.submit" : "login")}
      </Button>
    </form>
  );
}
