import { NamedOptions, SelectField, TextField } from "../../components/field";
import { Disclosure } from "../../components/layout";
import type { Backend, BackendEdit } from "../../gen/api/types.gen";
import { t } from "../../i18n";

/** Where `automatic`, the hub takes 0 to mean that it decides. */
const numbers = [
  { key: "context_tokens", automatic: true, min: 0, max: 10_000_000, step: 1 },
  { key: "max_reply_tokens", automatic: true, min: 0, max: 1_000_000, step: 1 },
  { key: "timeout_seconds", automatic: true, min: 0, max: 7200, step: 1 },
  { key: "concurrency", automatic: false, min: 1, max: 1000, step: 1 },
  { key: "temperature", automatic: false, min: 0, max: 2, step: "any" },
] as const;

const choices = [
  { key: "tool_mode", values: ["auto", "native", "json"] },
  { key: "hints", values: ["auto", "on", "off"] },
  { key: "thinking", values: ["auto", "on", "off"] },
  { key: "coordinates", values: ["auto", "pixels", "thousandths"] },
] as const;

/** The advanced settings as the form holds them: numbers are text, and may be empty. */
export type Tuning = Record<(typeof numbers)[number]["key"], string> & Pick<Backend, (typeof choices)[number]["key"]>;

export function tuningOf(stored?: Backend): Tuning {
  const texts = numbers.map(({ key, automatic }) => [
    key,
    automatic && !stored?.[key] ? "" : String(stored?.[key] ?? ""),
  ]);
  const chosen = choices.map(({ key }) => [key, stored?.[key] ?? "auto"]);
  return Object.fromEntries([...texts, ...chosen]);
}

/** Holds only what was edited. */
export function editOf(edits: Partial<Tuning>): BackendEdit {
  const values = numbers.map(({ key, automatic }) => {
    const text = edits[key];
    return [key, text || (automatic && text === "") ? Number(text) : undefined];
  });
  return Object.fromEntries([...values, ...choices.map(({ key }) => [key, edits[key]])]);
}

export function Advanced({ tuning, onChange }: { tuning: Tuning; onChange: (changes: Partial<Tuning>) => void }) {
  return (
    <Disclosure summary={t("backend.advanced")} className="w-fit font-medium">
      <div className="mt-3 grid gap-4 sm:grid-cols-2">
        {numbers.map(({ key, automatic, ...limits }) => (
          <TextField
            key={key}
            label={t(`backend.${key}`)}
            type="number"
            placeholder={t(automatic ? "backend.auto" : "backends.default")}
            value={tuning[key]}
            onValue={(value) => onChange({ [key]: value })}
            {...limits}
          />
        ))}
        {choices.map(({ key, values }) => (
          <SelectField
            key={key}
            label={t(`backend.${key}`)}
            value={tuning[key]}
            onValue={(value) => onChange({ [key]: value })}
          >
            <NamedOptions items={values.map((id) => ({ id, name: t(`backend.${id}`) }))} />
          </SelectField>
        ))}
      </div>
    </Disclosure>
  );
}
