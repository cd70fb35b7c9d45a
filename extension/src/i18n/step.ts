// A workflow's step in words, for the panel and for the worker's notifications.
import type { Parameter, Step, Target } from "../gen/api/types.gen";
import { loneFormula, parse, REFERENCE } from "../shared/formula";
import { sayCondition, sayValue } from "./formula";
import { fill, type Language, quote } from "./language";

const TAG_OF_ROLE = new Map([
  ["navigation", "nav"],
  ["complementary", "aside"],
  ["alertdialog", "dialog"],
]);

export const isToggle = ({ do: verb, target }: Step): boolean =>
  verb === "fill" && /checkbox|switch/.test(target?.role ?? "");

/** Shows each reference as its parameter's default, or else in words. */
export function filledIn(text: string, params: Parameter[], language: Language): string {
  return text.replace(REFERENCE, (_, source: string) => {
    const formula = parse(source);
    const usual = params.find(({ name }) => name === source)?.default;
    return usual || `‹${formula ? sayValue(formula, language) : source}›`;
  });
}

/** Words that stand for a value need no quotes. */
const quoted = (words: string, language: Language): string =>
  /^‹[^‹›]*›$/.test(words) ? words : quote(words, language);

/** A part of the page that has no heading is stored as its tag or role, in brackets. */
function sectionWords(section: string | undefined, language: Language): string | undefined {
  const part = section?.match(/^\((\w+)\)$/)?.[1];
  return part ? (language.text(`step.within.${TAG_OF_ROLE.get(part) ?? part}`) ?? part) : section;
}

export function aimWords(aim: Target | undefined, params: Parameter[], language: Language, rowTexts = 2): string {
  if (!aim) return "…";
  const say = (text: string) => filledIn(text, params, language);
  const around = [...(aim.row ?? []).slice(0, rowTexts), ...(aim.row_has ?? []), sectionWords(aim.section, language)]
    .filter(Boolean)
    .join(", ");
  const name = quoted(say(aim.name || aim.role), language);
  if (aim.row?.length && aim.row.every((text) => loneFormula(text))) {
    return fill(language.text("step.where.with") ?? "", {
      control: name,
      texts: aim.row.map((text) => quoted(say(text), language)).join(", "),
    });
  }
  const control = name + (around && ` (${say(around)})`);
  if (!aim.where) return control;
  const { pick, column, holds } = aim.where;
  const row = fill(language.text(`step.where.${pick || "only"}`) ?? "", { control });
  if (!holds) return row;
  const sentence = language.text(column ? "step.where.column" : "step.where.any") ?? "";
  return fill(sentence, { row, column, holds: quoted(say(holds), language) });
}

/** Some kinds have a second sentence, for a step that has or lacks a part. */
function variantOf(step: Step, written: string): string {
  if (isToggle(step) && (written === "true" || written === "false")) return `toggle.${written}`;
  if (step.do === "fill" && step.submit) return "fill.submit";
  if (step.do === "extract" && step.name) return "extract.named";
  if (step.do === "capture" && step.target)
    return step.target.name || step.target.where ? "capture.control" : "capture.place";
  if (step.do === "wait" && step.value) return "wait.text";
  return step.do;
}

function valueWords(step: Step, written: string, language: Language): string {
  if (step.secret) return fill(language.text("step.secret") ?? "", { name: step.secret });
  if (step.do !== "if" && step.do !== "check") return quoted(written || (step.do === "fill" ? "" : "…"), language);
  const condition = loneFormula(step.value);
  return condition ? sayCondition(condition, language) : written || "…";
}

/** Has no answer for a kind of step that a newer hub has added. */
export function sayStep(step: Step, params: Parameter[], language: Language): string | undefined {
  const written = filledIn(step.value ?? "", params, language);
  const sentence = language.text(`step.${variantOf(step, written)}`);
  if (!sentence) return undefined;
  return fill(sentence, {
    value: valueWords(step, written, language),
    // Every text of a repeat's row narrows its items, so none is left out.
    target: aimWords(step.target, params, language, step.do === "each" ? Infinity : undefined),
    to: aimWords(step.to, params, language),
    name: `‹${step.name || "…"}›`,
    label: quoted(filledIn(step.label || "…", params, language), language),
    options: step.options?.map((option) => quoted(option, language)).join(", ") || "…",
    fields: step.with?.map(({ name }) => name).join(", ") || "…",
  });
}
