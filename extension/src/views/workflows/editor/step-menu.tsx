import { ArrowDown, ArrowUp, BetweenHorizontalStart, Files, Repeat, Split, Trash2, Ungroup } from "lucide-react";
import { useState } from "react";
import { Menu, type MenuItem } from "../../../components/menu";
import type { Step } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import { AddStep } from "./add-step";
import { useEditing } from "./context";
import { infoOf } from "./kinds";
import { repeatedForEach, repeatedForPages } from "./repeats";
import { moved, numberAt, placeOf, spliced, unwrapped, withList } from "./tree";
import { WrapSteps } from "./wrap-steps";

export function StepMenu({ step, number }: { step: Step; number: string }) {
  const { workflow, open, reshape } = useEditing();
  const [adding, setAdding] = useState<string>();
  const [wrapping, setWrapping] = useState<"for" | "if">();
  const { steps } = workflow;
  const { prefix, at } = placeOf(number);
  const { holds } = infoOf(step.do);
  const note = t("flow.removed", { number });

  function move(by: -1 | 1) {
    const after = moved(steps, number, by);
    if (!after) return;
    const note = t("flow.moved", { from: number, to: after.number });
    reshape(after.steps, { open: open === number ? after.number : undefined, note });
  }
  const repeat = (how: typeof repeatedForEach) => reshape(withList(steps, prefix, (list) => how(list, at)));
  const item = (label: string, icon: MenuItem["icon"], onChoose: () => void): MenuItem => ({ label, icon, onChoose });
  const items = [
    item(t("flow.add.above"), BetweenHorizontalStart, () => setAdding(number)),
    item(t("flow.add.below"), BetweenHorizontalStart, () => setAdding(numberAt(prefix, at + 1))),
    number !== "1" && item(t("flow.up"), ArrowUp, () => move(-1)),
    number !== String(steps.length) && item(t("flow.down"), ArrowDown, () => move(1)),
    item(t("flow.wrap.if"), Split, () => setWrapping("if")),
    item(t("flow.wrap.for"), Repeat, () => setWrapping("for")),
    step.target && !holds && item(t("flow.makeEach"), Repeat, () => repeat(repeatedForEach)),
    step.do === "click" && at > 0 && item(t("flow.makePages"), Files, () => repeat(repeatedForPages)),
    holds && item(t("flow.unwrap"), Ungroup, () => reshape(unwrapped(steps, number), { note })),
    { ...item(t("remove"), Trash2, () => reshape(spliced(steps, number, 1), { note })), destructive: true },
  ];
  return (
    <>
      <Menu label={t("flow.moreEdits", { number })} items={items.flatMap((one) => one || [])} />
      {adding && <AddStep number={adding} onClose={() => setAdding(undefined)} />}
      {wrapping && <WrapSteps kind={wrapping} number={number} onClose={() => setWrapping(undefined)} />}
    </>
  );
}
