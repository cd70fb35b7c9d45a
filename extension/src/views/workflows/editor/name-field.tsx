import { useState } from "react";
import { TextField } from "../../../components/field";
import { t } from "../../../i18n";
import { isName } from "../../../shared/formula";
import { type FieldsProps, useEditing } from "./context";
import { namesIn, renamed } from "./known";

/** Renames a step's value, and its uses with it. A name that cannot be used is shown, and not taken. */
export function NameField({ step, number, change }: FieldsProps) {
  const { workflow, type } = useEditing();
  const [refused, setRefused] = useState<string>();
  const names = namesIn(workflow);
  // Two steps may set one name, as in the two branches of a condition. Their uses are then shared.
  const shared = names.filter((name) => name === step.name).length > 1;

  function rename(text: string) {
    const name = text.replaceAll(" ", "_");
    const taken = name !== step.name && names.includes(name);
    const usable = name ? isName(name) && (!taken || step.do === "set") : step.do === "call";
    setRefused(usable ? undefined : name);
    if (!usable) return;
    if (!name || !step.name || shared || taken) change({ name: name || undefined });
    else type(number, renamed(workflow.steps, step.name, name));
  }
  return (
    <TextField
      label={t(step.do === "for" ? "flow.name.item" : step.do === "extract" ? "flow.name.rows" : "flow.name.value")}
      hint={refused === undefined ? undefined : t(isName(refused) ? "flow.name.taken" : "flow.name.hint")}
      maxLength={40}
      value={refused ?? step.name ?? ""}
      aria-invalid={refused !== undefined}
      onValue={rename}
    />
  );
}
