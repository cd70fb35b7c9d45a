import { Plus } from "lucide-react";
import { useEffect } from "react";
import { Button } from "../components/button";
import { CopyField } from "../components/copy-field";
import { ConfirmButton, Dialog } from "../components/dialog";
import { Alert, Badge, Loading } from "../components/feedback";
import { Checkbox, TextField } from "../components/field";
import { FormFoot } from "../components/form-foot";
import { Card, Page } from "../components/layout";
import { Retry } from "../components/retry";
import type { Invitation, Link, Person } from "../gen/api/types.gen";
import { t } from "../i18n";
import { api } from "../lib/api";
import { formatTime } from "../lib/format";
import { useAction } from "../lib/use-action";
import { useList } from "../lib/use-list";
import { onEvent, useHub } from "../state/hub";
import { useKept } from "../state/kept";

export function People() {
  const { items, error, reload } = useList<Person>("/people");
  const [inviting, setInviting] = useKept<true>("invitation");
  useEffect(() => onEvent(({ changed }) => changed === "people" && reload()), [reload]);
  const invite = (
    <Button variant="primary" icon={Plus} onClick={() => setInviting(true)}>
      {t("people.invite")}
    </Button>
  );
  return (
    <Page title={t("nav.people")} hint={t("people.hint")} actions={invite}>
      <Retry error={error} onRetry={reload} />
      {!items && !error && <Loading />}
      {items?.map((person) => (
        <PersonCard key={person.id} person={person} />
      ))}
      {inviting && (
        <Dialog title={t("people.invite")} onClose={() => setInviting(undefined)}>
          {() => <Invite />}
        </Dialog>
      )}
    </Page>
  );
}

function Invite() {
  const [name, setName] = useKept("invitation/name", "");
  const [admin, setAdmin] = useKept("invitation/admin", false);
  const { busy, error, result, submit } = useAction<Invitation>();
  if (result) return <OneTimeLink name={result.name} link={result.link} />;
  return (
    <form className="space-y-4" onSubmit={submit(() => api("POST", "/people", { body: { name, admin } }))}>
      <TextField label={t("name")} required maxLength={64} value={name} onValue={setName} />
      <Checkbox label={t("people.invite.admin")} checked={admin} onChange={() => setAdmin(!admin)} />
      <FormFoot error={error}>
        <Button type="submit" variant="primary" busy={busy}>
          {t("people.invite.submit")}
        </Button>
      </FormFoot>
    </form>
  );
}

function OneTimeLink({ name, link }: { name: string; link: Link }) {
  const loopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(link.url).hostname);
  return (
    <>
      <p className="text-muted-foreground">{t("people.link.hint", { name, time: formatTime(link.expires_at) })}</p>
      <CopyField label={t("people.link")} value={link.url} />
      <Alert tone="neutral">{loopback && t("people.link.loopback")}</Alert>
    </>
  );
}

function PersonCard({ person: { id, name, admin, joined } }: { person: Person }) {
  const self = useHub((hub) => hub.me?.id === id);
  const rights = useAction();
  const linking = useAction<Link>();
  const link = linking.result;
  const linkLabel = t(joined ? "people.link.reset" : "people.link.renew");
  return (
    <Card aria-label={name}>
      <div className="flex flex-wrap items-center gap-3">
        <div className="flex min-w-0 flex-1 basis-52 items-center gap-2">
          <h2 className="truncate font-medium">{name}</h2>
          {self && <Badge>{t("people.you")}</Badge>}
          {admin && <Badge tone="accent">{t("people.admin")}</Badge>}
          {!joined && <Badge tone="warning">{t("people.invited")}</Badge>}
        </div>
        {!self && (
          <div className="flex flex-wrap gap-2">
            <Button
              size="small"
              busy={rights.busy}
              onClick={() => rights.run(() => api("PATCH", `/people/${id}`, { body: { admin: !admin } }))}
            >
              {t(admin ? "people.demote" : "people.promote")}
            </Button>
            <Button
              size="small"
              busy={linking.busy}
              onClick={() => linking.run(() => api("POST", `/people/${id}/link`))}
            >
              {linkLabel}
            </Button>
            <ConfirmButton
              label={t("remove")}
              title={t("people.remove.title", { name })}
              hint={t("people.remove.hint")}
              onConfirm={() => api("DELETE", `/people/${id}`)}
            />
          </div>
        )}
      </div>
      <Alert>{rights.error ?? linking.error}</Alert>
      {link && (
        <Dialog title={linkLabel} onClose={linking.reset}>
          {() => <OneTimeLink name={name} link={link} />}
        </Dialog>
      )}
    </Card>
  );
}
