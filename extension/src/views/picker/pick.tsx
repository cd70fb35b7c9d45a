// What the editor and the form of a watch ask of the page. Each answers nothing when the user cancels.
import type { DraftedSteps, Step, Target } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { beginRecording, storedRecording } from "../../shared/recording";
import { ask } from "./asking";
import { draftSteps, rowsOf, type Surroundings } from "./deeds";
import { MoreSteps } from "./more-steps";
import { pointAtList, pointAtValue } from "./point";
import type { Pointed } from "./pointer";
import { Pointing } from "./pointing";
import { ValueForm } from "./value-form";

/** The admin page has no way into the browser's tabs. */
export const canPick = (): boolean => location.protocol === "chrome-extension:";

export interface ChosenControl {
  target: Target;
  site: string;
  /** Of its row, if it is in one. */
  columns: string[];
  cells: Record<string, string>;
  /** Of a field for a password or the like: the parts of a step that types a stored secret there. */
  secret?: Pick<Step, "secret" | "page" | "one_time" | "concerns">;
}

export async function pickControl(): Promise<ChosenControl | undefined> {
  const pointed = await ask<Pointed>((answer) => (
    <Pointing wanted="control" title={t("pick.control")} onPick={answer} onCancel={() => answer()} />
  ));
  if (!pointed?.control) return undefined;
  const { element, row } = pointed.control;
  const verb = element.meaning?.secret ? "fill" : "hover";
  const [step] = (await draftSteps(pointed.url, [{ do: verb, elements: [element], before: pointed.url }])).steps;
  if (!step?.target) return undefined;
  const { target, site = "", secret, page, one_time, concerns } = step;
  const columns = row?.columns ?? [];
  const cells = Object.fromEntries(columns.map((column, x) => [column, row?.cells[x] ?? ""]));
  return { target, site, columns, cells, secret: secret ? { secret, page, one_time, concerns } : undefined };
}

export async function pickValue(taken: string[]): Promise<{ step: Step; sample: string } | undefined> {
  const named = await pointAtValue(taken);
  return named && { step: named.step, sample: named.deed.value ?? "" };
}

export async function pickList(
  taken: string[],
  before?: Step,
): Promise<{ step: Step; rows: Record<string, string>[] } | undefined> {
  const named = await pointAtList(taken, before);
  return named && { step: named.step, rows: rowsOf(named.deed) };
}

/** The part of a page that a watch is to look at. */
export function pickPart(): Promise<{ url: string; label?: string; place?: string } | undefined> {
  return ask((answer) => (
    <Pointing wanted="value" title={t("watch.point")} onCancel={() => answer()}>
      {({ url, value }) =>
        value && (
          <ValueForm
            value={{ ...value, element: undefined }}
            onCancel={() => answer()}
            onDone={async ({ label, place }) => answer({ url, label, place })}
          />
        )
      }
    </Pointing>
  ));
}

/** Of the parameters, it gives only those that are new. */
export async function recordMore(around: Surroundings): Promise<DraftedSteps | undefined> {
  if (await storedRecording()) throw new Error(t("flow.record.underWay"));
  if (!(await beginRecording())) throw new Error(t("flow.record.noPage"));
  return ask((answer) => <MoreSteps around={around} answer={answer} />);
}
