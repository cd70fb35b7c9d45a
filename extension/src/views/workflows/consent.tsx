import { Alert } from "../../components/feedback";
import type { Consent, Event, Flow } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useLive } from "../../state/live";
import { workflowsChanged } from "./data";
import { stepWords, Words } from "./words";

/** A first run ends the offer of a dry one. */
const stale = (event: Event): boolean => workflowsChanged(event) || Boolean(event.task?.replay && event.task.ended_at);

/** What one approval covers. Send its digest along with what the user approves. */
export const useConsent = (workflowId?: string) =>
  useLive<Consent>(workflowId && `/workflows/${workflowId}/consent`, stale);

function flowWords({ from, to, kind, names }: Flow): string {
  const blanks = { from, to: to || t("flow.consent.anySite"), names: names.map((name) => `‹${name}›`).join(", ") };
  return t(`flow.consent.to.${kind}`, blanks);
}

function Listed({ title, lines }: { title: string; lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <>
      <p>{title}</p>
      <ul className="list-disc pl-4 wrap-anywhere">
        {[...lines.entries()].map(([at, line]) => (
          <li key={at}>
            <Words text={line} />
          </li>
        ))}
      </ul>
    </>
  );
}

/** With `once`, it is for a single run. */
export function ConsentNote({ consent, once }: { consent: Consent; once?: boolean }) {
  const { sites, steps, flows = [], calls = [] } = consent;
  const tone = steps.length + flows.length > 0 ? "warning" : "neutral";
  return (
    <Alert tone={tone} title={t("flow.consent.sites", { sites: sites.join(", ") })}>
      <Listed title={t("flow.consent.flows")} lines={flows.map(flowWords)} />
      <Listed title={t("flow.consent.calls")} lines={calls} />
      <Listed
        title={t(once ? "flow.consent.steps.once" : "flow.consent.steps")}
        lines={steps.map((step) => stepWords(step))}
      />
      {steps.length > 0 && <p>{t("flow.consent.except")}</p>}
    </Alert>
  );
}
