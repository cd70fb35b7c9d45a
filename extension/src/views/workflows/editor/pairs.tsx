import { Plus, X } from "lucide-react";
import { Button, IconButton } from "../../../components/button";
import { TextField } from "../../../components/field";
import { t } from "../../../i18n";
import type { FieldsProps } from "./context";
import { infoOf } from "./kinds";
import { ValueText } from "./value-text";

/** The columns or the fields of a step: each a name, and what goes into it. */
export function Pairs({ step, known, change }: FieldsProps) {
  const pairs = step.with ?? [];
  const sort = step.do === "append" || step.do === "extract" ? "column" : "field";
  const holds = infoOf(step.do).with_is ?? "texts";
  return (
    <div className="space-y-2">
      {[...pairs.entries()].map(([at, pair]) => {
        const label = t(`flow.pair.${sort}`, { number: at + 1 });
        const onValue = (value: string) => change({ with: pairs.with(at, { ...pair, value }) });
        const valueProps = { label: t(`flow.pair.${holds}`), value: pair.value, onValue };
        return (
          <fieldset
            key={at}
            aria-label={label}
            className="relative grid min-w-0 gap-2 rounded-lg bg-muted p-2 sm:grid-cols-2"
          >
            <TextField
              label={label}
              value={pair.name}
              onValue={(name) => change({ with: pairs.with(at, { ...pair, name }) })}
            />
            {holds === "texts" ? <ValueText {...valueProps} known={known} /> : <TextField {...valueProps} />}
            <IconButton
              label={t("flow.pair.remove", { label })}
              icon={X}
              className="absolute top-1 right-1 size-6"
              onClick={() => change({ with: pairs.toSpliced(at, 1) })}
            />
          </fieldset>
        );
      })}
      <Button size="small" icon={Plus} onClick={() => change({ with: [...pairs, { name: "", value: "" }] })}>
        {t(`flow.pair.add.${sort}`)}
      </Button>
    </div>
  );
}
