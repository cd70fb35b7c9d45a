import type { ReactNode } from "react";
import { Select } from "../../components/field";
import type { ActivityChoices, Event, ListTask } from "../../gen/api/types.gen";
import { language, t } from "../../i18n";
import { useLive } from "../../state/live";
import { toolName } from "../action-row";
import { type Filter, useFilter } from "./filter";
import { headline } from "./headline";

const states = ["done", "failed", "blocked", "unknown", "running"] as const;

const taskBeganOrEnded = ({ task }: Event) => task?.ended_at || task?.status === "pending";
const actionEnded = ({ action }: Event) => action?.ended_at;

export function Filters() {
  const tasks = useLive<ListTask>("/tasks", taskBeganOrEnded).reply?.items ?? [];
  const { sites = [], tools = [] } = useLive<ActivityChoices>("/activity/filters", actionEnded).reply ?? {};
  const namedTools = tools.map((tool): Option => [tool, toolName(tool)]);
  return (
    <search className="grid grid-cols-2 gap-2 sm:grid-cols-4">
      <Choice name="task_id" options={tasks.map(({ id, goal }) => [id, headline(goal, 60)])}>
        {t("activity.oneTask")}
      </Choice>
      <Choice name="site" options={sites.map((site) => [site, site])} />
      <Choice name="tool" options={namedTools.sort((a, b) => a[1].localeCompare(b[1], language.tag))} />
      <Choice name="state" options={states.map((state) => [state, t(`action.${state}`)])} />
    </search>
  );
}

type Option = [value: string, name: string];

/** `children` names a chosen value that is not among the options, such as an older task. */
function Choice({ name, options, children }: { name: keyof Filter; options: Option[]; children?: ReactNode }) {
  const chosen = useFilter((filter) => filter[name]);
  return (
    <Select
      aria-label={t(`activity.${name}`)}
      value={chosen}
      onChange={({ target }) => useFilter.setState({ [name]: target.value })}
      className={chosen && "border-primary"}
    >
      <option value="">{t(`activity.${name}.all`)}</option>
      {chosen && !options.some(([value]) => value === chosen) && <option value={chosen}>{children ?? chosen}</option>}
      {options.map(([value, words]) => (
        <option key={value} value={value}>
          {words}
        </option>
      ))}
    </Select>
  );
}
