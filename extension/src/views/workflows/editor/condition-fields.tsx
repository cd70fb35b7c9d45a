import { Plus, X } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "../../../components/button";
import { Field, SelectField, Textarea } from "../../../components/field";
import { Segments } from "../../../components/segments";
import { t } from "../../../i18n";
import {
  type Condition,
  comparisons,
  needsOther,
  newTest,
  readCondition,
  type Test,
  writeCondition,
} from "./conditions";
import { counted, type Known } from "./known";
import { KnownOptions, sourceWords } from "./known-options";
import { ValueText } from "./value-text";

interface Props {
  known: Known[];
  value?: string;
  onValue: (value: string) => void;
}

/** A condition from menus, or as an expression for those who want it and for what the menus cannot say. */
export function ConditionFields({ known, value = "", onValue }: Props) {
  // What is typed is kept as it is: reading it back would turn "1.50" into "1.5" under the user's hands.
  const [own, setOwn] = useState<{ value: string; condition: Condition }>();
  const condition = own?.value === value ? own.condition : readCondition(value);
  const [raw, setRaw] = useState(!condition);
  function change(next: Condition) {
    setOwn({ value: writeCondition(next), condition: next });
    onValue(writeCondition(next));
  }
  const switchButton = (label: string, onClick: () => void) => (
    <button type="button" className="link block text-left text-xs" onClick={onClick}>
      {label}
    </button>
  );
  if (raw || !condition) {
    function toMenus() {
      if (!condition) change({ join: "and", tests: [newTest(known)] });
      setRaw(false);
    }
    return (
      <>
        <Field label={t("flow.if.expression")}>
          {(ties) => (
            <Textarea
              {...ties}
              spellCheck={false}
              className="font-mono text-xs wrap-anywhere"
              value={value}
              onChange={({ target }) => onValue(target.value)}
            />
          )}
        </Field>
        {switchButton(t(condition ? "flow.if.menus" : "flow.if.afresh"), toMenus)}
      </>
    );
  }
  const { join, tests } = condition;
  return (
    <>
      {known.length === 0 && <p className="text-muted-foreground">{t("flow.if.nothingKnown")}</p>}
      {tests.length > 1 && (
        <Segments
          label={t("flow.if.join")}
          options={[
            ["and", t("flow.if.all")],
            ["or", t("flow.if.any")],
          ]}
          value={join}
          onValue={(join) => change({ join, tests })}
        />
      )}
      {[...tests.entries()].map(([at, test]) => (
        <fieldset
          key={at}
          aria-label={t("flow.if.test", { number: at + 1 })}
          className={`relative grid min-w-0 gap-2 sm:grid-cols-3 ${tests.length > 1 ? "rounded-lg bg-muted p-2" : ""}`}
        >
          <TestFields known={known} test={test} onTest={(next) => change({ join, tests: tests.with(at, next) })} />
          {tests.length > 1 && (
            <IconButton
              label={t("flow.if.remove", { number: at + 1 })}
              icon={X}
              className="absolute top-1 right-1 size-6"
              onClick={() => change({ join, tests: tests.toSpliced(at, 1) })}
            />
          )}
        </fieldset>
      ))}
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Button size="small" icon={Plus} onClick={() => change({ join, tests: [...tests, newTest(known)] })}>
          {t("flow.if.add")}
        </Button>
        {switchButton(t("flow.if.raw"), () => setRaw(true))}
      </div>
    </>
  );
}

function TestFields({ known, test, onTest }: { known: Known[]; test: Test; onTest: (test: Test) => void }) {
  const offered = known.map(counted);
  return (
    <>
      <SelectField label={t("flow.value")} value={test.value} onValue={(value) => onTest({ ...test, value })}>
        {!offered.some(({ source }) => source === test.value) && (
          <option value={test.value}>{test.value === '""' ? t("flow.batch.choose") : sourceWords(test.value)}</option>
        )}
        <KnownOptions known={offered} />
      </SelectField>
      <SelectField
        label={t("flow.if.comparison")}
        value={test.comparison}
        onValue={(comparison) => onTest({ ...test, comparison })}
      >
        {comparisons.map((comparison) => (
          <option key={comparison} value={comparison}>
            {t(`flow.compare.${comparison}`)}
          </option>
        ))}
      </SelectField>
      {needsOther(test.comparison) && (
        <ValueText
          label={t("flow.if.other")}
          known={known}
          value={test.other}
          onValue={(other) => onTest({ ...test, other })}
        />
      )}
    </>
  );
}
