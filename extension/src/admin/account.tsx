import { useState } from "react";
import { Button } from "../components/button";
import { CopyField } from "../components/copy-field";
import { ConfirmButton } from "../components/dialog";
import { Alert, Loading } from "../components/feedback";
import { SelectField, TextField } from "../components/field";
import { FormFoot } from "../components/form-foot";
import { Card, Page } from "../components/layout";
import { Retry } from "../components/retry";
import type { Link, Token } from "../gen/api/types.gen";
import { t } from "../i18n";
import { api } from "../lib/api";
import { formatTime } from "../lib/format";
import { useAction } from "../lib/use-action";
import { useList } from "../lib/use-list";
import { useHub } from "../state/hub";
import { useKept } from "../state/kept";

export function Account() {
  const me = useHub((hub) => hub.me);
  const name = me?.name ?? "";
  return (
    <Page title={t("nav.account")} hint={name}>
      {me && !me.has_password ? <FirstPassword personId={me.id} /> : <Password name={name} />}
      <Tokens />
    </Page>
  );
}

/** Only the first admin can be here without one, and goes the way of anyone who joins. */
function FirstPassword({ personId }: { personId: string }) {
  const { busy, error, run } = useAction();

  async function choose() {
    location.hash = new URL((await api<Link>("POST", `/people/${personId}/link`)).url).hash;
  }

  return (
    <Card aria-label={t("login.password")}>
      <h2 className="font-medium">{t("login.password")}</h2>
      <p className="text-muted-foreground">{t("password.none")}</p>
      <Alert>{error}</Alert>
      <Button busy={busy} onClick={() => run(choose)}>
        {t("password.choose")}
      </Button>
    </Card>
  );
}

function Password({ name }: { name: string }) {
  const [current, setCurrent] = useState("");
  const [password, setPassword] = useState("");
  const { busy, error, result, submit, reset } = useAction<boolean>();

  async function change() {
    await api("POST", "/me/password", { body: { current, password } });
    setCurrent("");
    setPassword("");
    return true;
  }

  return (
    <Card aria-label={t("password.change")}>
      <h2 className="font-medium">{t("login.password")}</h2>
      <form className="space-y-4" onChange={reset} onSubmit={submit(change)}>
        {/* A password manager needs to know whose password this is. */}
        <input hidden readOnly autoComplete="username" value={name} />
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField
            label={t("password.current")}
            type="password"
            autoComplete="current-password"
            required
            value={current}
            onValue={setCurrent}
          />
          <TextField
            label={t("password.new")}
            hint={t("setup.password.hint")}
            type="password"
            autoComplete="new-password"
            required
            minLength={8}
            maxLength={1024}
            value={password}
            onValue={setPassword}
          />
        </div>
        <FormFoot error={error} outcome={result && <Alert tone="success">{t("password.changed")}</Alert>}>
          <Button type="submit" busy={busy}>
            {t("password.change")}
          </Button>
        </FormFoot>
      </form>
    </Card>
  );
}

function Tokens() {
  const { items, error, reload } = useList<Token>("/tokens");
  const [name, setName] = useKept("token name", "");
  const [days, setDays] = useKept("token days", "0");
  const making = useAction<Token>();
  const fresh = items?.some(({ id }) => id === making.result?.id) && making.result?.token;

  async function make() {
    const made = await api<Token>("POST", "/tokens", { body: { name, days: Number(days) } });
    setName("");
    await reload();
    return made;
  }

  return (
    <Card aria-label={t("tokens")}>
      <h2 className="font-medium">{t("tokens")}</h2>
      <p className="text-muted-foreground">{t("tokens.hint")}</p>
      <Retry error={error} onRetry={reload} />
      {!items && !error && <Loading />}
      <ul className="divide-y empty:hidden">
        {items?.map(({ id, name, expires_at }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-3 gap-y-1 py-2">
            <span className="min-w-0 flex-1 basis-24 truncate font-medium">{name}</span>
            <span className="text-muted-foreground">
              {expires_at ? t("tokens.until", { time: formatTime(expires_at) }) : t("tokens.forever")}
            </span>
            <ConfirmButton
              label={t("browsers.revoke")}
              title={t("browsers.revoke.title", { name })}
              hint={t("tokens.revoke.hint")}
              onConfirm={() => api("DELETE", `/tokens/${id}`).then(reload)}
            />
          </li>
        ))}
      </ul>
      {fresh && (
        <Alert tone="success" title={t("tokens.once")}>
          <CopyField label={t("tokens.new")} value={fresh} />
        </Alert>
      )}
      <form className="grid items-end gap-4 sm:grid-cols-[1fr_auto_auto]" onSubmit={making.submit(make)}>
        <TextField label={t("name")} required maxLength={80} value={name} onValue={setName} />
        <SelectField label={t("tokens.life")} value={days} onValue={setDays}>
          <option value="0">{t("tokens.forever")}</option>
          {[7, 30, 365].map((days) => (
            <option key={days} value={days}>
              {t("tokens.days", { days })}
            </option>
          ))}
        </SelectField>
        <Button type="submit" busy={making.busy}>
          {t("tokens.make")}
        </Button>
      </form>
      <Alert>{making.error}</Alert>
    </Card>
  );
}
