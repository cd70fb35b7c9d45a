import { Plus, X } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "../../../components/button";
import { TextField } from "../../../components/field";
import { t } from "../../../i18n";
import { isSameColumn } from "../../../shared/formula";
import { type FieldsProps, useEditing } from "./context";
import { infoOf } from "./kinds";
import { columnsRenamed } from "./known";
import { spliced } from "./tree";
import { ValueText } from "./value-text";

/** The columns or the fields of a step: each a name, and what goes into it. */
export function Pairs(props: FieldsProps) {
  const { step, known, change } = props;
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
            <PairName {...props} at={at} label={label} />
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

/** Later steps use what a step reads by these names, so they are renamed with it. No two may be alike meanwhile. */
function PairName({ step, number, change, at, label }: FieldsProps & { at: number; label: string }) {
  const { workflow, type } = useEditing();
  const [refused, setRefused] = useState<string>();
  const pairs = step.with ?? [];
  const { name: former = "", value = "" } = pairs[at] ?? {};
  const holder = step.do === "extract" || step.do === "pick_fields" ? step.name : undefined;

  function rename(name: string) {
    const renamed = pairs.with(at, { name, value });
    if (!holder) return change({ with: renamed });
    const isTaken = pairs.some((other, place) => place !== at && isSameColumn(other.name, name));
    const usable = name.trim() !== "" && !isTaken;
    setRefused(usable ? undefined : name);
    if (!usable) return;
    const steps = spliced(workflow.steps, number, 1, { ...step, with: renamed });
    type(number, columnsRenamed(steps, holder, new Map([[former, name]])));
  }

  return (
    <TextField
      label={label}
      hint={refused?.trim() ? t("flow.name.taken") : undefined}
      value={refused ?? former}
      aria-invalid={refused !== undefined}
      onValue={rename}
      onBlur={() => setRefused(undefined)}
    />
  );
}
