import { useId } from "react";
import { Checkbox, SelectField, TextField } from "../../../components/field";
import type { Target, Where } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import { reference } from "../../../shared/formula";
import type { Known } from "./known";
import { rowModeOf, withRowMode } from "./rows";
import { TextList } from "./text-list";
import { ValueText } from "./value-text";

const PICKS = ["only", "newest", "oldest", "first", "last"] as const;

interface Props {
  target: Target;
  known: Known[];
  /** Of the table that was pointed at. */
  headings: string[];
  onTarget: (target: Target) => void;
}

export function RowFields(props: Props) {
  const { target, known, onTarget } = props;
  const columns = known.filter(({ kind }) => kind === "column");
  const mode = rowModeOf(target, columns);
  const { row = [], row_has = [] } = target;
  return (
    <>
      <SelectField
        label={t("flow.inRow")}
        value={mode}
        onValue={(next) => onTarget(withRowMode(target, next, columns))}
      >
        <option value="none">{t("flow.inRow.none")}</option>
        {columns.length > 0 && <option value="loop">{t("flow.inRow.loop")}</option>}
        <option value="where">{t("flow.inRow.where")}</option>
        <option value="texts">{t("flow.inRow.texts")}</option>
      </SelectField>
      {mode === "loop" && (
        <fieldset className="min-w-0 space-y-1">
          <legend className="pb-1 font-medium">{t("flow.inRow.by")}</legend>
          {columns.map(({ source, field = source }) => {
            const text = reference(source);
            const on = row.includes(text);
            return (
              <Checkbox
                key={source}
                label={field}
                checked={on}
                disabled={on && row.length === 1}
                onChange={() => onTarget({ ...target, row: on ? row.filter((one) => one !== text) : [...row, text] })}
              />
            );
          })}
        </fieldset>
      )}
      {target.where && <WhereFields {...props} where={target.where} />}
      {mode === "texts" && (
        <TextList sort="rowText" known={known} texts={row} onTexts={(row) => onTarget({ ...target, row })} />
      )}
      {mode === "texts" && row_has.length > 0 && (
        <TextList
          sort="rowWords"
          known={known}
          texts={row_has}
          onTexts={(row_has) => onTarget({ ...target, row_has })}
        />
      )}
    </>
  );
}

function WhereFields({ target, where, known, headings, onTarget }: Props & { where: Where }) {
  const listId = useId();
  const change = (fields: Where) => onTarget({ ...target, where: { ...where, ...fields } });
  return (
    <div className="grid gap-2 rounded-lg bg-muted p-2 sm:grid-cols-3">
      <SelectField
        label={t("flow.where.pick")}
        value={where.pick ?? "only"}
        onValue={(pick) => change({ pick: pick === "only" ? undefined : pick })}
      >
        {PICKS.map((pick) => (
          <option key={pick} value={pick}>
            {t(`flow.where.${pick}`)}
          </option>
        ))}
      </SelectField>
      <TextField
        label={t("flow.where.column")}
        placeholder={t("flow.where.anyColumn")}
        list={listId}
        value={where.column ?? ""}
        onValue={(column) => change({ column })}
      />
      <ValueText
        label={t("flow.where.holds")}
        known={known}
        value={where.holds}
        onValue={(holds) => change({ holds })}
      />
      <datalist id={listId}>
        {[...new Set(headings)].map((heading) => (
          <option key={heading} value={heading} />
        ))}
      </datalist>
    </div>
  );
}
