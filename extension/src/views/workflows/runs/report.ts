// What a run did and held, for the editor.
import type { Event, RunReport, Step, StepOutcome, Task, Workflow } from "../../../gen/api/types.gen";
import { useLive } from "../../../state/live";
import type { Seen } from "../editor/known";
import { numbered } from "../editor/tree";

export const runChanged = ({ task }: Event): boolean => task?.replay !== undefined;

export const useReport = (taskId?: string) => useLive<RunReport>(taskId && `/tasks/${taskId}/report`, runChanged);

export function useLastReport(workflowId: string): RunReport | undefined {
  const { reply } = useLive<{ items: Task[] }>(`/workflows/${workflowId}/runs?limit=1`, runChanged);
  return useReport(reply?.items[0]?.id).reply;
}

/** A run's values by name. Of a list there are only the first rows. */
export function seenIn(report?: RunReport): Seen {
  const named = (report?.values ?? []).map(({ name, text, rows, columns = [], sample = [] }) => {
    const records = sample.map((cells) => Object.fromEntries(columns.map((column, at) => [column, cells[at] ?? ""])));
    return [name, rows === undefined ? (records[0] ?? text) : records];
  });
  return Object.fromEntries(named);
}

/** By the step itself, so that an outcome follows a step that is moved. Another version's numbers would mislead. */
export function outcomesIn(report: RunReport | undefined, { version, steps }: Workflow): Map<Step, StepOutcome> {
  const outcomes = report?.version === version ? report.steps : [];
  const pairs = numbered(steps).flatMap(({ number, step }) =>
    outcomes.filter((outcome) => outcome.number === number).map((outcome) => [step, outcome] as const),
  );
  return new Map(pairs);
}
