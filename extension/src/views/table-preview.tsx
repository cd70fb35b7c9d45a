import { useEffect, useState } from "react";
import { Alert } from "../components/feedback";
import { Sideways } from "../components/sideways";
import type { TablePreview as Preview } from "../gen/api/types.gen";
import { t } from "../i18n";
import { api, messageOf } from "../lib/api";
import { formatCount } from "../lib/format";

const cell = "max-w-48 truncate px-3 py-1.5 text-left";

/** The first rows of a table that the hub keeps. */
export function TablePreview({ id }: { id: string }) {
  const [{ table, error }, setState] = useState<{ table?: Preview; error?: string }>({});
  useEffect(() => {
    api<Preview>("GET", `/files/${id}/preview`).then(
      (table) => setState({ table }),
      (error) => setState({ error: messageOf(error) }),
    );
  }, [id]);
  if (!table) return <Alert className="rounded-none">{error}</Alert>;
  const { columns, rows, total_rows } = table;
  return (
    <div className="border-b text-xs">
      <TableRows columns={columns} rows={rows} />
      {total_rows > rows.length && (
        <p className="border-t px-3 py-1.5 text-muted-foreground">
          {t("file.firstRows", { shown: rows.length, all: formatCount(total_rows) })}
        </p>
      )}
    </div>
  );
}

export function TableRows({ columns, rows }: Pick<Preview, "columns" | "rows">) {
  return (
    <Sideways>
      <table className="w-full tabular-nums">
        <thead className="bg-muted">
          <tr>
            {columns.map((heading, column) => (
              <th key={column} className={`${cell} font-medium`}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y">
          {rows.map((row, place) => (
            <tr key={place}>
              {row.map((text, column) => (
                <td key={column} className={cell}>
                  {text}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Sideways>
  );
}
