import { Alert } from "../../components/feedback";
import type { BackendTrial, Diagnosis, Probe } from "../../gen/api/types.gen";
import { t, tryText } from "../../i18n";
import { api, SLOW_MS } from "../../lib/api";
import { formatCount, formatDuration } from "../../lib/format";
import { refresh } from "../../state/hub";
import { HubWords } from "../hub-words";
import { modelFacts } from "./model-picker";

export async function testBackend(body: BackendTrial): Promise<Diagnosis> {
  const diagnosis = await api<Diagnosis>("POST", "/backends/test", { body, timeoutMs: SLOW_MS });
  await refresh(["backends"]);
  return diagnosis;
}

function verdictOf(probe?: Probe): string {
  if (!probe?.tool_mode) return t("test.probe.none");
  return t(probe.needs_help ? "test.probe.wrong" : "test.probe.right");
}

export function TestResult({ busy, error, result }: { busy: boolean; error?: string; result?: Diagnosis }) {
  if (busy) return <Alert tone="neutral">{t("test.running")}</Alert>;
  if (!result) return <Alert>{error}</Alert>;
  const { ok, code, cause, cure, failure, tool_mode, traits, millis, probe, hints, thinking, assumed_context } = result;
  const facts = [
    tool_mode && t(`backend.${tool_mode}`),
    hints && t("test.hints"),
    !thinking && t("test.noThinking"),
    modelFacts(traits),
    traits.vision === "yes" && t("test.vision"),
    formatDuration(millis),
  ];
  return (
    <Alert tone={ok ? "success" : "error"} title={t(ok ? "test.ok" : "test.failed")}>
      {ok && <p>{facts.filter(Boolean).join(" · ")}</p>}
      {ok && <p>{verdictOf(probe)}</p>}
      {assumed_context && <p>{t("test.assumed", { count: formatCount(assumed_context) })}</p>}
      {cause && <HubWords failure={failure} advice={tryText(`advice.${code}`)} english={`${cause} ${cure ?? ""}`} />}
    </Alert>
  );
}
