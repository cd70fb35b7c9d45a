import { useState } from "react";
import { Button } from "../../../components/button";
import { Dialog } from "../../../components/dialog";
import { SelectField, TextField } from "../../../components/field";
import { language, t } from "../../../i18n";
import { DAYS, sample } from "../../../shared/days";
import { isName } from "../../../shared/formula";
import { counted, type Known } from "./known";
import { KnownOptions } from "./known-options";

/** No expression can be either of these. */
const NEW_PARAM = "?param";
const OWN_PATTERN = "?pattern";

const HELPERS = ["number", "lower", "upper", "slug"] as const;
const NUMERIC = ["yyyy-MM-dd", "dd/MM/yyyy", "MM/dd/yyyy", "dd.MM.yyyy", "yyyy-MM", "MM/yyyy", "yyyy", "M"];
const WORDED = ["MMMM yyyy", "MMM yyyy", "MMMM", "d MMMM yyyy", "MMMM d, yyyy"];
const OWN_LANGUAGE = new Intl.Locale(language.tag).language;

/** Each is the arguments of `format` after the date. A site may well speak English to someone who does not. */
const FORMATS: [pattern: string, tag?: string][] = [
  ...[...NUMERIC, "yyyy-MM-dd HH:mm"].map((pattern): [string] => [pattern]),
  ...[...new Set([OWN_LANGUAGE, "en"])].flatMap((tag) =>
    WORDED.map((pattern): [string, string?] => (tag === "en" ? [pattern] : [pattern, tag])),
  ),
];

const argumentsOf = (format: (string | undefined)[]) => format.map((part) => JSON.stringify(part)).join(", ");

interface Props {
  known: Known[];
  onInsert: (source: string) => void;
  onClose: () => void;
}

export function InsertValue({ known, onInsert, onClose }: Props) {
  const offered = known.map(counted);
  const [source, setSource] = useState(offered[0]?.source ?? "today()");
  const [form, setForm] = useState("");
  const [pattern, setPattern] = useState("yyyy-MM-dd");
  const [name, setName] = useState("");
  const day = DAYS.find((one) => one.source === source);
  const date = day?.on(new Date()) ?? new Date();
  const isHelper = HELPERS.some((helper) => helper === form);
  const shownForm = day && (isHelper || !form) ? argumentsOf(["yyyy-MM-dd"]) : form;

  function written(): string {
    if (source === NEW_PARAM) return name;
    if (!day && (isHelper || !form)) return form ? `${form}(${source})` : source;
    return `format(${day ? source : `date(${source})`}, ${form === OWN_PATTERN ? argumentsOf([pattern]) : shownForm})`;
  }
  return (
    <Dialog title={t("flow.insert")} onClose={onClose}>
      {(close) => (
        // The dialog lies within the editor's form, which Enter in a field would save.
        <fieldset
          className="min-w-0 space-y-4"
          onKeyDown={(event) =>
            event.key === "Enter" && event.target instanceof HTMLInputElement && event.preventDefault()
          }
        >
          <SelectField label={t("flow.value")} value={source} onValue={setSource}>
            <KnownOptions known={offered} />
            <optgroup label={t("flow.known.dates")}>
              {DAYS.map(({ day, source }) => (
                <option key={day} value={source}>
                  {t(`step.day.${day}`)}
                </option>
              ))}
            </optgroup>
            <option value={NEW_PARAM}>{t("flow.insert.param")}</option>
          </SelectField>
          {source === NEW_PARAM ? (
            <TextField
              label={t("name")}
              hint={t("flow.name.hint")}
              maxLength={40}
              value={name}
              onValue={(text) => setName(text.replaceAll(" ", "_"))}
            />
          ) : (
            <SelectField label={t("flow.insert.as")} value={shownForm} onValue={setForm}>
              {!day && <option value="">{t("flow.insert.as.is")}</option>}
              {!day &&
                HELPERS.map((helper) => (
                  <option key={helper} value={helper}>
                    {t(`flow.insert.as.${helper}`)}
                  </option>
                ))}
              <optgroup label={t("flow.insert.as.date")}>
                {FORMATS.map((format) => (
                  <option key={format.join()} value={argumentsOf(format)}>
                    {sample(date, ...format)} ({format[0]})
                  </option>
                ))}
                <option value={OWN_PATTERN}>{t("flow.option.other")}</option>
              </optgroup>
            </SelectField>
          )}
          {form === OWN_PATTERN && source !== NEW_PARAM && (
            <TextField
              label={t("flow.insert.pattern")}
              hint={sample(date, pattern)}
              value={pattern}
              onValue={setPattern}
            />
          )}
          <div className="flex justify-end gap-2">
            <Button onClick={close}>{t("cancel")}</Button>
            <Button
              variant="primary"
              disabled={source === NEW_PARAM && !isName(name)}
              onClick={() => {
                onInsert(written());
                close();
              }}
            >
              {t("flow.insert.do")}
            </Button>
          </div>
        </fieldset>
      )}
    </Dialog>
  );
}
