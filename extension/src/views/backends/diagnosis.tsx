import { Alert } from "../../components/feedback";
import type { BackendTrial, Diagnosis } from "../../gen/api/types.gen";
import { t, tryText } from "../../i18n";
import { api, SLOW_MS } from "../../lib/api";
import { formatDuration } from "../../lib/format";
import { refresh } from "../../state/hub";
import { HubWords } from "../hub-words";
import { modelFacts } from "./model-picker";

export async function testBackend(body: BackendTrial): Promise<Diagnosis> {
  const diagnosis = await api<Diagnosis>("POST", "/backends/test", { body, timeoutMs: SLOW_MS });
  await refresh(["backends"]);
  return diagnosis;
}

export function TestResult({ busy, error, result }: { busy: boolean; error?: string; result?: Diagnosis }) {
  if (busy) return <Alert tone="neutral">{t("test.running")}</Alert>;
  if (!result) return <Alert>{error}</Alert>;
  const { ok, code, cause, cure, failure, tool_mode, traits, millis } = result;
  const facts = [
    tool_mode && t(`backend.${tool_mode}`),
    modelFacts(traits),
    traits.vision === "yes" && t("test.vision"),
    formatDuration(millis),
  ];
  return (
    <Alert tone={ok ? "success" : "error"} title={t(ok ? "test.ok" : "test.failed")}>
      {ok && <p>{facts.filter(Boolean).join(" · ")}</p>}
      {cause && <HubWords failure={failure} advice={tryText(`advice.${code}`)} english={`${cause} ${cure ?? ""}`} />}
    </Alert>
  );
}
