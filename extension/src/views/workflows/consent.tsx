import { Alert } from "../../components/feedback";
import type { Consent } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useLive, workflowsChanged } from "./data";
import { stepWords } from "./words";

/** What one approval covers. Send its digest along with what the user approves. */
export const useConsent = (workflowId: string) =>
  useLive<Consent>(`/workflows/${workflowId}/consent`, workflowsChanged);

export function ConsentNote({ consent }: { consent: Consent }) {
  const risky = consent.steps.length > 0;
  return (
    <Alert tone={risky ? "warning" : "neutral"} title={t("flow.consent.sites", { sites: consent.sites.join(", ") })}>
      {risky && (
        <>
          <p>{t("flow.consent.steps")}</p>
          <ul className="list-disc pl-4 wrap-anywhere">
            {consent.steps.map((step) => (
              <li key={JSON.stringify(step)}>{stepWords(step)}</li>
            ))}
          </ul>
          <p>{t("flow.consent.except")}</p>
        </>
      )}
    </Alert>
  );
}
