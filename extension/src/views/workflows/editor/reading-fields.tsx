// The forms of the steps that take values from the page.
import { Disclosure } from "../../../components/layout";
import type { Step } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import { pickList, pickValue } from "../../picker/pick";
import { type FieldsProps, useEditing } from "./context";
import { columnsRenamed, namesIn, renamed } from "./known";
import { Pairs } from "./pairs";
import { PointButton } from "./point-button";
import { TargetFields } from "./target-fields";
import { spliced } from "./tree";
import { ValueText } from "./value-text";

/** What each column that is still read is called now. A step that names none has the page's headings. */
function newColumnNames(before: Step, { with: columns = [] }: Step): Map<string, string> {
  const formerName = (heading: string) =>
    before.with?.length ? before.with.find(({ value }) => value === heading)?.name : heading;
  const pairs = columns.map(({ name, value }) => [formerName(value) ?? name, name] as const);
  return new Map(pairs.filter(([former, name]) => former !== name));
}

/** Puts what was pointed at in the place of a step. Its uses follow the names that the user gave there. */
function usePointing({ step, number }: FieldsProps) {
  const { workflow, reshape, see } = useEditing();
  const taken = namesIn(workflow).filter((name) => name !== step.name);
  function take(picked: Step, shown: unknown) {
    const { optional, on_error, recovery, skip, limit, enough } = step;
    let { steps } = workflow;
    if (step.name && picked.name) {
      steps = renamed(columnsRenamed(steps, step.name, newColumnNames(step, picked)), step.name, picked.name);
    }
    const kept = { optional, on_error, recovery, skip, limit, enough };
    reshape(spliced(steps, number, 1, { ...kept, ...picked }), { open: number });
    see({ [picked.name ?? ""]: shown });
  }
  return { taken, take };
}

export function CaptureFields(props: FieldsProps) {
  const { step, known, change } = props;
  const { taken, take } = usePointing(props);
  async function point() {
    const picked = await pickValue(taken);
    if (picked) take(picked.step, picked.sample);
  }
  return (
    <>
      <PointButton label={t("flow.point.value")} onPoint={point} />
      {!step.target && (
        <ValueText
          label={t("flow.capture.label")}
          known={known}
          value={step.label}
          onValue={(label) => change({ label })}
        />
      )}
      {step.target?.name && <TargetFields {...props} part="target" withoutPointButton />}
    </>
  );
}

export function ExtractFields(props: FieldsProps) {
  const { with: kept = [], effect } = props.step;
  const { taken, take } = usePointing(props);
  const columns = kept.length > 0 ? kept.map(({ name }) => name) : (effect?.columns ?? []);
  async function point() {
    const picked = await pickList(taken, props.step);
    if (picked) take(picked.step, picked.rows);
  }
  return (
    <>
      <PointButton label={t("flow.point.list")} onPoint={point} />
      <p className="text-muted-foreground wrap-anywhere">
        {columns.length > 0 ? t("flow.extract.columns", { names: columns.join(", ") }) : t("flow.extract.any")}
      </p>
      <Disclosure summary={t("flow.extract.choose")}>
        <Pairs {...props} />
      </Disclosure>
    </>
  );
}
