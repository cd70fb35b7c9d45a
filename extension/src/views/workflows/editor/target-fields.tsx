import { useState } from "react";
import { SelectField } from "../../../components/field";
import type { Target } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import { pickControl } from "../../picker/pick";
import type { FieldsProps } from "./context";
import { infoOf, type Kind } from "./kinds";
import { PointButton } from "./point-button";
import { RowFields } from "./row-fields";
import { pointedIn, withName } from "./rows";
import { ValueText } from "./value-text";

const ROLES = ["button", "link", "textbox", "combobox", "checkbox", "radio", "row"] as const;
const USUAL_ROLES: Partial<Record<Kind, string>> = { fill: "textbox", press: "textbox", select: "combobox" };

interface Props extends FieldsProps {
  part: "target" | "to";
  /** The step has its own way of pointing. */
  withoutPointButton?: boolean;
}

export function TargetFields({ step, known, change, part, withoutPointButton }: Props) {
  const [headings, setHeadings] = useState<string[]>([]);
  const target = step[part] ?? { role: USUAL_ROLES[step.do] ?? "button", name: "" };
  const columns = known.filter(({ kind }) => kind === "column");
  const onTarget = (next: Target) => change({ [part]: next });
  const needless = infoOf(step.do)[part] === "optional" && !step[part];

  async function point() {
    const picked = await pickControl();
    if (!picked) return;
    // A password must not be written into a step, where an export would show it.
    const secret = step.do === "fill" &&
      picked.secret &&
      step.secret === undefined && { ...picked.secret, value: undefined };
    change({ [part]: pointedIn(columns, picked.target, picked.cells), site: picked.site, ...secret });
    setHeadings(picked.columns);
  }
  const pointLabel = t(part === "to" ? "flow.point.to" : step[part] ? "flow.point.other" : "flow.point");
  if (needless) return <PointButton label={pointLabel} onPoint={point} />;
  return (
    <>
      {!withoutPointButton && <PointButton label={pointLabel} onPoint={point} />}
      <ValueText
        label={t(part === "to" ? "flow.target.to" : "flow.target")}
        hint={target.where && !target.name ? t("flow.target.any") : undefined}
        known={known}
        value={target.name}
        onValue={(name) => onTarget(withName(target, name))}
      />
      {!target.naming && (
        <SelectField label={t("flow.role")} value={target.role} onValue={(role) => onTarget({ ...target, role })}>
          {!ROLES.some((role) => role === target.role) && <option>{target.role}</option>}
          {ROLES.map((role) => (
            <option key={role} value={role}>
              {t(`flow.role.${role}`)}
            </option>
          ))}
        </SelectField>
      )}
      {(!target.naming || target.section !== undefined) && (
        <ValueText
          label={t("flow.section")}
          known={known}
          value={target.section}
          onValue={(section) => onTarget({ ...target, section })}
        />
      )}
      {!infoOf(step.do).holds && <RowFields target={target} known={known} headings={headings} onTarget={onTarget} />}
    </>
  );
}
