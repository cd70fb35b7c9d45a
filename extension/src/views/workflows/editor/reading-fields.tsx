// The forms of the steps that take values from the page.
import { Disclosure } from "../../../components/layout";
import { t } from "../../../i18n";
import type { FieldsProps } from "./context";
import { Pairs } from "./pairs";
import { TargetFields } from "./target-fields";
import { ValueText } from "./value-text";

export function CaptureFields(props: FieldsProps) {
  const { step, known, change } = props;
  return (
    <>
      {!step.target && (
        <ValueText
          label={t("flow.capture.label")}
          known={known}
          value={step.label}
          onValue={(label) => change({ label })}
        />
      )}
      {step.target?.name && <TargetFields {...props} part="target" />}
    </>
  );
}

export function ExtractFields(props: FieldsProps) {
  const { with: kept = [], effect } = props.step;
  const columns = kept.length > 0 ? kept.map(({ name }) => name) : (effect?.columns ?? []);
  return (
    <>
      <p className="text-muted-foreground wrap-anywhere">
        {columns.length > 0 ? t("flow.extract.columns", { names: columns.join(", ") }) : t("flow.extract.any")}
      </p>
      <Disclosure summary={t("flow.extract.choose")}>
        <Pairs {...props} />
      </Disclosure>
    </>
  );
}
