import { Badge } from "../../components/feedback";
import type { Parameter, Step } from "../../gen/api/types.gen";
import { language, t } from "../../i18n";
import { filledIn, sayStep } from "../../i18n/step";
import { infoOf } from "./editor/kinds";

export function stepWords(step: Step, params: Parameter[] = []): string {
  return sayStep(step, params, language) ?? step.do;
}

/** Sets off the words that stand for a value. */
export function Words({ text }: { text: string }) {
  return [...text.split(/‹([^‹›]*)›/).entries()].map(([at, part]) =>
    at % 2 === 0 ? (
      part
    ) : (
      <span key={at} className="rounded bg-accent box-decoration-clone px-1 text-accent-foreground">
        {part}
      </span>
    ),
  );
}

/** What a step's sentence leaves out. */
function notesOf(step: Step, params: Parameter[]): string[] {
  const say = (text: string) => filledIn(text, params, language);
  const expected = step.effect?.address || step.effect?.shows?.[0];
  const pairs = infoOf(step.do).with_is === "texts" ? (step.with ?? []) : [];
  return [
    step.key && t("flow.note.key", { key: say(step.key) }),
    pairs.map(({ name, value }) => `${name}: ${say(value)}`).join(", "),
    expected && t("flow.expects", { what: say(expected) }),
    step.optional && t("flow.note.optional"),
    step.on_error === "skip" && t("flow.note.skip"),
  ].flatMap((note) => note || []);
}

export function StepLine({ step, params = [], number }: { step: Step; params?: Parameter[]; number?: string }) {
  return (
    <span className="block min-w-0 flex-1 wrap-anywhere">
      {number && <span className="mr-1.5 text-xs text-muted-foreground tabular-nums">{number}</span>}
      <span className={step.skip ? "text-muted-foreground line-through" : ""}>
        <Words text={stepWords(step, params)} />
      </span>{" "}
      {infoOf(step.do).model && <Badge tone="accent">{t("flow.usesModel")}</Badge>}
      {step.concerns?.length ? <Badge tone="warning">{t("flow.risky")}</Badge> : null}
      {notesOf(step, params).map((note) => (
        <span key={note} className="mt-0.5 block text-xs text-muted-foreground">
          <Words text={note} />
        </span>
      ))}
    </span>
  );
}
