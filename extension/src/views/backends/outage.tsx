// A backend that is away, with a field for its new address.
import { Button, buttonClass } from "../../components/button";
import { Alert } from "../../components/feedback";
import { Input } from "../../components/field";
import type { Backend, Task } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useAction } from "../../lib/use-action";
import { useHub } from "../../state/hub";
import { useKept } from "../../state/kept";
import { AdminLink } from "../admin-link";
import { HubWords } from "../hub-words";
import { ConfirmedElsewhere, giveAddress } from "./new-address";

/** With these, the server has answered, so its address is right. */
const ANSWERED = ["rate_limited", "loading", "auth", "model_not_found"];

const useBackend = (id: string) => useHub((hub) => hub.backends?.find((backend) => backend.id === id));

/** Shows nothing to someone who cannot change backends. */
export function FixBackend({ id }: { id: string }) {
  const admin = useHub((hub) => hub.me?.owner_is_admin);
  const exists = useBackend(id) !== undefined;
  return (
    admin && (
      <AdminLink to={exists ? `backends/${id}` : "backends"} className={buttonClass({ size: "small" })}>
        {t(exists ? "task.fixBackend" : "nav.backends")}
      </AdminLink>
    )
  );
}

/** Why a task waits for its backend. */
export function Outage({ task }: { task: Task }) {
  const admin = useHub((hub) => hub.me?.owner_is_admin);
  const backend = useBackend(task.backend_id);
  const mayHaveMoved = admin && backend && !ANSWERED.includes(task.waiting_reason?.code ?? "");
  return (
    <Alert tone="warning" title={t("status.waiting_backend")}>
      <HubWords failure={task.waiting_reason} english={task.waiting_for} />
      {backend && <p>{t("advice.waiting_backend")}</p>}
      {mayHaveMoved && <NewAddress backend={backend} />}
      <FixBackend id={task.backend_id} />
    </Alert>
  );
}

function NewAddress({ backend }: { backend: Backend }) {
  const [url, setUrl] = useKept(`new address of ${backend.id}`, "");
  const { busy, error, submit } = useAction();
  const label = t("outage.address", { name: backend.name });
  return (
    <form className="space-y-1.5 py-1" onSubmit={submit(() => giveAddress(backend, url.trim()).then(() => setUrl("")))}>
      <div className="flex gap-2">
        <Input
          aria-label={label}
          placeholder={t("outage.paste")}
          inputMode="url"
          required
          value={url}
          onChange={({ target }) => setUrl(target.value)}
        />
        <Button type="submit" variant="primary" busy={busy}>
          {t("outage.use")}
        </Button>
      </div>
      <ConfirmedElsewhere />
      {error && (
        <p role="alert" className="text-destructive">
          {error}
        </p>
      )}
    </form>
  );
}
