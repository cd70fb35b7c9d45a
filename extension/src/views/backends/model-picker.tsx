import { RefreshCw } from "lucide-react";
import { type KeyboardEvent, useEffect, useId, useState } from "react";
import { IconButton } from "../../components/button";
import { Alert } from "../../components/feedback";
import { Field, Input } from "../../components/field";
import type { BackendTrial, ListModel, Model } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api, messageOf } from "../../lib/api";
import { formatCount, formatDollars } from "../../lib/format";

export function modelFacts({ context_tokens, price }: Pick<Model, "context_tokens" | "price">): string {
  const cost =
    price &&
    (price.prompt + price.completion > 0
      ? t("backend.price", { prompt: formatDollars(price.prompt), completion: formatDollars(price.completion) })
      : t("backend.free"));
  return [context_tokens && t("backend.context", { count: formatCount(context_tokens) }), cost]
    .filter(Boolean)
    .join(" · ");
}

/** Lists a server's models whenever `server` is a new object. */
function useModels(server?: BackendTrial) {
  const [state, setState] = useState<{ busy?: boolean; models?: Model[]; error?: string }>({});
  useEffect(() => {
    setState({ busy: server !== undefined });
    if (!server) return;
    let current = true;
    api<ListModel>("POST", "/backends/models", { body: server }).then(
      ({ items }) => current && setState({ models: items }),
      (error) => current && setState({ error: messageOf(error) }),
    );
    return () => {
      current = false;
    };
  }, [server]);
  return state;
}

interface PickerProps {
  server?: BackendTrial;
  /** Stands in the list's place while there is no server to ask. */
  idle: string;
  value: string;
  onValue: (model: string) => void;
  onReload: () => void;
}

/** One field that both searches the server's list and takes a name that is not on it. */
export function ModelPicker({ server, idle, value, onValue, onReload }: PickerProps) {
  const { busy, models, error } = useModels(server);
  const [query, setQuery] = useState("");
  const group = useId();
  const words = query.toLowerCase().split(/\s+/);
  const found = models?.filter(({ id }) => words.every((word) => id.toLowerCase().includes(word)));

  function type(text: string) {
    setQuery(text);
    onValue(text);
  }

  // Enter on a search takes the first match, and does not save half a name.
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || !found?.[0] || found.some(({ id }) => id === value)) return;
    event.preventDefault();
    onValue(found[0].id);
  }

  return (
    <div className="space-y-2">
      <Field label={t("backend.model")} hint={t("backend.model.hint")}>
        {(ties) => (
          <div className="flex gap-2">
            <Input
              {...ties}
              required
              maxLength={500}
              value={value}
              onChange={(event) => type(event.target.value)}
              onKeyDown={onKeyDown}
            />
            <IconButton
              variant="outline"
              className="size-9"
              label={t("backend.models.reload")}
              icon={RefreshCw}
              busy={busy}
              onClick={onReload}
            />
          </div>
        )}
      </Field>
      {/* Its height is fixed, since the list comes just as the pointer leaves a field for a button below. */}
      <fieldset aria-label={t("backend.models")} className="h-36 min-w-0 divide-y overflow-y-auto rounded-lg border">
        {error ? (
          <Alert tone="warning" title={t("backend.models.failed")} className="min-h-full rounded-none">
            {error}
          </Alert>
        ) : (
          !found?.length && (
            <p className="p-2.5 text-muted-foreground">
              {found ? t("backend.models.none") : busy ? t("loading") : idle}
            </p>
          )
        )}
        {found?.map((model) => (
          <label
            key={model.id}
            className="flex cursor-pointer items-center gap-2.5 px-2.5 py-2 hover:bg-muted has-checked:bg-accent"
          >
            <input type="radio" name={group} checked={model.id === value} onChange={() => onValue(model.id)} />
            <span className="flex min-w-0 flex-1 flex-wrap items-baseline justify-between gap-x-3">
              <span className="min-w-0">{model.id}</span>
              <span className="text-xs text-muted-foreground">{modelFacts(model)}</span>
            </span>
          </label>
        ))}
      </fieldset>
    </div>
  );
}
