// Where, how and with which model the next task runs.
import { Alert } from "../../components/feedback";
import { NamedOptions, Select } from "../../components/field";
import type { NewTask, Task } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useChat, useComposing } from "../../state/chat";
import { useHub } from "../../state/hub";
import { AdminLink } from "../admin-link";
import { ModeOptions } from "../mode-options";

type Chosen = Pick<NewTask, "browser_id" | "backend_id" | "mode">;

/** The user's choices where they still exist, and else the defaults. */
export function useChoices(ownBrowserId?: string): Chosen {
  const { mode, backendId, browserId } = useComposing();
  const { backends = [], browsers = [], settings } = useHub();
  const lastUsed = useChat((chat) => chat.rows?.tasks.at(-1)?.browser_id);
  const browser =
    browsers.find(({ id }) => id === (browserId ?? lastUsed)) ?? browsers.find(({ online }) => online) ?? browsers[0];
  const backend = backends.find(({ id }) => id === backendId) ?? backends.find((one) => one.default);
  return { browser_id: ownBrowserId ?? browser?.id ?? "", backend_id: backend?.id, mode: mode ?? settings?.mode };
}

/**
 * The backend that the chat shows as chosen, if that is not the task's own. It would get all that the task has read, so
 * a button that hands the task to it names it, by `naming`.
 */
export function useOtherBackend(task: Task) {
  const { backend_id } = useChoices();
  const chosen = useHub(({ backends }) => backends?.find(({ id }) => id === backend_id));
  const other = (task.kind === "goal" || task.backend_id) && task.backend_id !== backend_id ? chosen : undefined;
  const naming = (action: string) => (other ? t("task.goOn.with", { action, name: other.name }) : action);
  return { backend_id: other?.id, naming };
}

const quiet =
  "field-sizing-content h-8 w-auto min-w-12 max-w-32 border-0 bg-transparent px-1 text-xs text-muted-foreground hover:bg-muted pointer-coarse:text-xs sm:max-w-48";

export function Choices({ choices, withBrowser }: { choices: Chosen; withBrowser: boolean }) {
  const { backends = [], browsers = [], settings } = useHub();
  const { mode = "supervised", backend_id = "", browser_id } = choices;
  // Choosing the default keeps no choice, so that the chat follows a later change of the default.
  const unlessDefault = <Value,>(value: Value, usual?: Value) => (value === usual ? undefined : value);
  return (
    <div className={`flex min-w-0 flex-1 gap-x-0.5 ${withBrowser ? "flex-wrap" : ""}`}>
      {settings && (
        <Select
          aria-label={t("mode")}
          title={t(`mode.${mode}.hint`)}
          className={`${quiet} shrink-0`}
          value={mode}
          onChange={({ target }) =>
            useComposing.setState({ mode: unlessDefault(target.value as Task["mode"], settings.mode) })
          }
        >
          <ModeOptions />
        </Select>
      )}
      {backends.length > 0 && (
        <Select
          aria-label={t("chat.backend")}
          title={backends.find(({ id }) => id === backend_id)?.model}
          className={quiet}
          value={backend_id}
          onChange={({ target }) =>
            useComposing.setState({ backendId: unlessDefault(target.value, settings?.acting_backend_id) })
          }
        >
          {!backend_id && <option value="">{t("chat.backend")}</option>}
          <NamedOptions items={backends} />
        </Select>
      )}
      {withBrowser && browsers.length > 0 && (
        <Select
          aria-label={t("chat.browser")}
          className={quiet}
          value={browser_id}
          onChange={({ target }) => useComposing.setState({ browserId: target.value })}
        >
          <NamedOptions
            items={browsers.map(({ id, name, online }) => ({
              id,
              name: online ? name : t("chat.browser.offline", { name }),
            }))}
          />
        </Select>
      )}
    </div>
  );
}

/** Says what has to be set up before a task can run. */
export function Missing() {
  const { backends, browsers, me } = useHub();
  return (
    <>
      {backends?.length === 0 && (
        <Alert tone="warning">
          {t("chat.noBackend")}{" "}
          {me?.owner_is_admin === false ? (
            t("backends.askAdmin")
          ) : (
            <AdminLink to="backends">{t("backends.add")}</AdminLink>
          )}
        </Alert>
      )}
      {browsers?.length === 0 && (
        <Alert tone="warning">
          {t("chat.noBrowser")} <AdminLink to="browsers/new">{t("browsers.pair")}</AdminLink>
        </Alert>
      )}
    </>
  );
}
