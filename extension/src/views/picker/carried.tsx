// The values that a recording has read, ready to be pasted.
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "../../components/button";
import { CopyButton } from "../../components/copy-button";
import type { Field, RecordedAction } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { rowsOf } from "./deeds";

function Values({ values }: { values: Field[] }) {
  return (
    <ul className="divide-y rounded-lg border bg-card">
      {values.map(({ name, value }) => (
        <li key={name} className="flex items-center gap-2 pl-2.5 text-[13px]">
          <span className="max-w-2/5 shrink-0 truncate font-medium">{name}</span>
          <span className="min-w-0 flex-1 truncate text-muted-foreground">{value}</span>
          <CopyButton label={t("pick.copy", { name })} text={value} />
        </li>
      ))}
    </ul>
  );
}

export function Carried({ values }: { values: Field[] }) {
  return (
    <div className="space-y-1.5">
      <Values values={values} />
      <p className="text-xs text-muted-foreground">{t("pick.carried")}</p>
    </div>
  );
}

/** Any row will do as the example: the hub sees from the steps which it was. */
export function ExampleRow({ list, onEnd }: { list: RecordedAction; onEnd: () => void }) {
  const rows = rowsOf(list);
  const [at, setAt] = useState(0);
  const turn = (by: number) => () => setAt((at + by + rows.length) % rows.length);
  return (
    <section aria-label={t("pick.loop.inside")} className="space-y-2 rounded-lg bg-accent p-3">
      <p className="font-medium">{t("pick.loop.inside")}</p>
      <p>{t("pick.loop.hint")}</p>
      <Values values={Object.entries(rows[at] ?? {}).map(([name, value]) => ({ name, value }))} />
      <div className="flex flex-wrap items-center gap-1">
        <IconButton label={t("pick.row.previous")} icon={ChevronLeft} onClick={turn(-1)} />
        <span className="text-xs">{t("pick.row", { number: at + 1, count: rows.length })}</span>
        <IconButton label={t("pick.row.next")} icon={ChevronRight} onClick={turn(1)} />
        <Button size="small" className="ml-auto" onClick={onEnd}>
          {t("pick.loop.end")}
        </Button>
      </div>
    </section>
  );
}
