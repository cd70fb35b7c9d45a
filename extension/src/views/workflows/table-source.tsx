// Where a batch's table comes from, and how it is read.
import { useRef, useState } from "react";
import { Button } from "../../components/button";
import { Alert } from "../../components/feedback";
import { Field, Input, SelectField, Textarea } from "../../components/field";
import type { Sheet } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { ApiError, messageOf } from "../../lib/api";
import { forgetKept, useKept } from "../../state/kept";
import { TableRows } from "../table-preview";
import { sendFile } from "./data";

const PREVIEW_ROWS = 3;

/** By their WHATWG names, each with a word in a script that it is for. */
const ENCODINGS = {
  "utf-8": "Unicode",
  "utf-16le": "Unicode",
  "utf-16be": "Unicode",
  "windows-1252": "Português, Français, Deutsch",
  macintosh: "Mac Roman",
  "iso-8859-15": "Latin-9",
  "windows-1250": "Polski, Čeština, Magyar",
  "iso-8859-2": "Latin-2",
  "windows-1251": "Русский, Українська",
  "koi8-r": "Русский",
  ibm866: "Русский",
  "windows-1253": "Ελληνικά",
  "windows-1254": "Türkçe",
  "windows-1255": "עברית",
  "windows-1256": "العربية",
  "windows-1257": "Lietuvių, Latviešu, Eesti",
  "windows-1258": "Tiếng Việt",
  "windows-874": "ไทย",
  gb18030: "简体中文",
  big5: "繁體中文",
  shift_jis: "日本語",
  "euc-jp": "日本語",
  "euc-kr": "한국어",
};

interface Reading {
  source?: Blob;
  options: { encoding?: string; sheet?: string };
  sheet?: Sheet;
  sheets?: string[];
  error?: string;
}

export type TableSource = ReturnType<typeof useTableSource>;

export function useTableSource(workflowId: string, keptAs: string) {
  const [reading, setReading] = useKept<Reading>(`${keptAs}/reading`, { options: {} });
  const [pasted, setPasted] = useKept(`${keptAs}/pasted`, "");
  const [busy, setBusy] = useState(false);
  const latest = useRef(0);
  async function read(source: Blob, options: Reading["options"] = {}) {
    const turn = ++latest.current;
    setReading({ ...reading, options });
    setBusy(true);
    const outcome = await sendFile<Sheet>(
      `/workflows/${workflowId}/sheet?${new URLSearchParams(options)}`,
      source,
    ).then(
      (sheet) => ({ sheet, sheets: sheet.sheets }),
      (error) => ({ error: messageOf(error), sheets: error instanceof ApiError ? error.sheets : undefined }),
    );
    if (turn !== latest.current) return;
    forgetKept(`${keptAs}/sheet`); // what was chosen for the columns as they were read before
    setReading({ source, options, ...outcome });
    setBusy(false);
  }
  return { ...reading, busy, read, pasted, setPasted };
}

export function SourceForm({ table }: { table: TableSource }) {
  const { pasted, setPasted } = table;
  async function take(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    const copy = new File([await file.arrayBuffer()], file.name);
    // Emptied, the field takes the same file again once it has been corrected.
    input.value = "";
    await table.read(copy);
  }
  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        void table.read(new Blob([pasted]));
      }}
    >
      <Field label={t("flow.batch.file")}>
        {(ties) => (
          <Input
            {...ties}
            type="file"
            accept=".xlsx,.xlsm,.xls,.ods,.csv,.tsv,.txt"
            className="py-1.5"
            onChange={({ target }) => void take(target)}
          />
        )}
      </Field>
      <Field label={t("flow.batch.paste")} hint={t("flow.batch.paste.hint")}>
        {(ties) => (
          <Textarea
            {...ties}
            required
            className="max-h-48 min-h-24"
            value={pasted}
            onChange={({ target }) => setPasted(target.value)}
          />
        )}
      </Field>
      <Button type="submit" variant="primary" busy={table.busy}>
        {t("flow.batch.read")}
      </Button>
    </form>
  );
}

/** The choice of a file's sheet or encoding. Pasted cells have neither. */
export function ReadingOptions({ table: { source, options, sheet, sheets, read } }: { table: TableSource }) {
  if (!(source instanceof File)) return null;
  const chooseSheet = (name: string) => void read(source, { sheet: name });
  if (sheets) {
    return (
      sheets.length > 1 && (
        <SelectField label={t("flow.batch.sheet")} value={options.sheet ?? sheet?.sheet ?? ""} onValue={chooseSheet}>
          {!sheet && !options.sheet && <option value="">{t("flow.batch.choose")}</option>}
          {sheets.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </SelectField>
      )
    );
  }
  if (!sheet && /\.(xls[xmb]?|ods)$/i.test(source.name)) return null;
  return (
    <SelectField
      label={t("flow.batch.encoding")}
      hint={t("flow.batch.encoding.hint")}
      value={options.encoding ?? sheet?.encoding ?? ""}
      onValue={(encoding) => void read(source, { encoding })}
    >
      {!sheet && <option value="">{t("flow.batch.choose")}</option>}
      {Object.entries(ENCODINGS).map(([name, sample]) => (
        <option key={name} value={name}>
          {name} ({sample})
        </option>
      ))}
    </SelectField>
  );
}

/** The first rows, and the first that a wrong encoding would show in. */
export function SheetPreview({ sheet: { columns, rows, hidden_rows } }: { sheet: Sheet }) {
  const telling = rows.findIndex((cells) => /[^\p{ASCII}]/u.test(cells.join("")));
  const shown = rows.filter((_, place) => place < PREVIEW_ROWS || place === telling);
  return (
    <>
      <div className="overflow-hidden rounded-lg border text-xs">
        <TableRows columns={columns} rows={shown} />
        {rows.length > shown.length && (
          <p className="border-t px-3 py-1.5 text-muted-foreground">
            {t("flow.batch.shown", { shown: shown.length, all: rows.length })}
          </p>
        )}
      </div>
      <Alert tone="warning">{hidden_rows ? t("flow.batch.hidden", { count: hidden_rows }) : undefined}</Alert>
    </>
  );
}
