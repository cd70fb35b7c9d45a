import { Checkbox, SelectField, TextField } from "../../../components/field";
import { Disclosure } from "../../../components/layout";
import type { Step } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import { isToggle } from "../../../i18n/step";
import { type FieldsProps, useEditing } from "./context";
import { EffectFields } from "./effect-fields";
import { infoOf } from "./kinds";
import { knownAt } from "./known";
import { KeyField } from "./loop-fields";
import { NameField } from "./name-field";
import { Pairs } from "./pairs";
import { CaptureFields, ExtractFields } from "./reading-fields";
import { TargetFields } from "./target-fields";
import { inLoop } from "./tree";
import { OptionsField, ValueFields } from "./value-fields";
import { ValueText } from "./value-text";

/** The form of one step. The hub's table of kinds says which parts it has. */
export function StepFields({ step, number, onStep }: { step: Step; number: string; onStep: (step: Step) => void }) {
  const { workflow, seen } = useEditing();
  const info = infoOf(step.do);
  const known = knownAt(workflow, number, seen);
  const change = (fields: Partial<Step>) => onStep({ ...step, ...fields });
  const props = { step, number, known, change };
  const reads = step.do === "capture" || step.do === "extract";
  const acts = !info.passive && !info.holds && !info.format;
  return (
    <>
      {step.do === "capture" && <CaptureFields {...props} />}
      {step.do === "extract" && <ExtractFields {...props} />}
      {!reads && info.target && <TargetFields {...props} part="target" />}
      {info.to && <TargetFields {...props} part="to" />}
      {info.value && <ValueFields {...props} />}
      {step.do === "fill" && !isToggle(step) && (
        <Checkbox
          label={t("flow.submit")}
          checked={step.submit ?? false}
          onChange={() => change({ submit: !step.submit })}
        />
      )}
      {info.options && <OptionsField {...props} />}
      {info.with && !reads && step.do !== "call" && <Pairs {...props} />}
      {info.key && <KeyField {...props} />}
      {info.name && <NameField {...props} />}
      {info.message && (
        <ValueText
          label={t("flow.message")}
          known={known}
          value={step.message}
          onValue={(message) => change({ message })}
        />
      )}
      {info.limit && <LimitFields {...props} />}
      <div>
        {acts && (
          <Disclosure summary={t("flow.effect")}>
            <EffectFields {...props} />
          </Disclosure>
        )}
        <Disclosure summary={t("flow.trouble")}>
          <TroubleFields {...props} looped={inLoop(workflow.steps, number) || Boolean(info.repeats)} />
        </Disclosure>
      </div>
      <Checkbox label={t("flow.skip")} checked={step.skip ?? false} onChange={() => change({ skip: !step.skip })} />
    </>
  );
}

function LimitFields({ step: { do: kind, limit, enough = false }, change }: FieldsProps) {
  const paged = kind === "pages" || kind === "extract";
  return (
    <>
      <TextField
        type="number"
        min={1}
        label={t(paged ? "flow.pages" : kind === "wait" ? "flow.seconds" : "flow.rounds")}
        value={limit || ""}
        onValue={(text) => change({ limit: Number(text), enough: paged && Number(text) > 0 ? true : undefined })}
      />
      {paged && Boolean(limit) && (
        <Checkbox label={t("flow.enough")} checked={enough} onChange={() => change({ enough: !enough })} />
      )}
    </>
  );
}

function TroubleFields({ step, change, looped }: FieldsProps & { looped: boolean }) {
  const { optional = false, on_error = "stop", target, label } = step;
  return (
    <div className="space-y-2 py-1">
      {(target || label || optional) && (
        <Checkbox label={t("flow.optional")} checked={optional} onChange={() => change({ optional: !optional })} />
      )}
      <SelectField
        label={t("flow.onError")}
        hint={t("flow.onError.hint")}
        value={on_error}
        onValue={(choice) => change({ on_error: choice === "stop" ? undefined : choice, recovery: undefined })}
      >
        <option value="stop">{t("flow.onError.stop")}</option>
        {(looped || on_error === "skip") && <option value="skip">{t("flow.onError.skip")}</option>}
        <option value="steps">{t("flow.onError.steps")}</option>
      </SelectField>
    </div>
  );
}
