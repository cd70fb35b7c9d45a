// The ways in: making the first admin, joining by an admin's link, and logging in.

import { useEffect, useState } from "react";
import { Button } from "../components/button";
import { Alert } from "../components/feedback";
import { Checkbox, TextField } from "../components/field";
import { Doorway } from "../components/layout";
import type { LinkOwner } from "../gen/api/types.gen";
import { t } from "../i18n";
import { api, hasStatus, messageOf } from "../lib/api";
import { useAction } from "../lib/use-action";
import { checkSession, dropSetupSecret, useSession } from "./session";

export function SetUp() {
  const { stage, setupSecret: secret } = useSession();
  if (!secret) return <Doorway title={t("setup.title")} intro={t("setup.noLink")} />;
  const way = stage === "setup" ? "setup" : "join";
  return (
    <Doorway title={t("setup.title")} intro={t(`${way}.intro`)}>
      <Credentials way={way} secret={secret} />
      {way === "join" && (
        <Button variant="ghost" onClick={() => checkSession().then(dropSetupSecret)}>
          {t("cancel")}
        </Button>
      )}
    </Doorway>
  );
}

export function LogIn() {
  return (
    <Doorway title="Errand">
      <Credentials way="login" />
      <p className="text-xs text-muted-foreground">{t("login.forgotten")}</p>
    </Doorway>
  );
}

/** Empty for a link that no longer works, which using it will say. */
function useInvitedName(secret?: string): string {
  const [name, setName] = useState("");
  useEffect(() => {
    if (!secret) return;
    api<LinkOwner>("POST", "/setup/owner", { body: { secret } }).then(
      (owner) => setName(owner.name),
      () => setName(""),
    );
  }, [secret]);
  return name;
}

function Credentials({ way, secret }: { way: "setup" | "join" | "login"; secret?: string }) {
  // The first admin's link, once used, passes for an invitation until its secret has been dropped.
  const [joins] = useState(way === "join");
  const invited = useInvitedName(joins ? secret : undefined);
  const [typed, setName] = useState<string>();
  const name = typed ?? invited;
  const [password, setPassword] = useState("");
  const [visible, setVisible] = useState(false);
  const { busy, error, submit } = useAction((error) =>
    hasStatus(error, 401) ? t(`${way}.refused`) : messageOf(error),
  );

  async function enter() {
    await api("POST", secret ? "/setup" : "/login", { body: { secret, name, password } });
    await checkSession();
    dropSetupSecret();
  }

  return (
    <form className="space-y-4" onSubmit={submit(enter)}>
      <TextField
        label={t("name")}
        autoComplete="username"
        autoCapitalize="none"
        hint={way === "join" ? t("join.name.hint") : undefined}
        required={way !== "join"}
        autoFocus={way !== "join"}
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
        autoFocus={way === "join"}
        minLength={secret ? 8 : undefined}
        value={password}
        onValue={setPassword}
      />
      <Checkbox label={t("login.show")} checked={visible} onChange={() => setVisible(!visible)} />
      <Button type="submit" variant="primary" className="w-full" busy={busy}>
        {t(`${way}.submit`)}
      </Button>
      <Alert>{error}</Alert>
    </form>
  );
}
