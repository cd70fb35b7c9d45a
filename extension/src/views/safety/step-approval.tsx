import { ShieldAlert } from "lucide-react";
import { useEffect, useState } from "react";
import { Button } from "../../components/button";
import { Fact, Facts } from "../../components/facts";
import { Alert, Badge } from "../../components/feedback";
import { Card } from "../../components/layout";
import type { About, Approval, Details } from "../../gen/api/types.gen";
import { language, t } from "../../i18n";
import { sayAsked, sayValueName } from "../../i18n/action";
import { list } from "../../lib/api";
import { formatTime } from "../../lib/format";
import { useAction } from "../../lib/use-action";
import { onEvent, useHub } from "../../state/hub";
import { decide } from "../chat/approval";

function Subject({ about: { row, count, selected = [], heading, text } }: { about: About }) {
  const listed = count !== undefined && count > selected.length ? [...selected, "…"] : selected;
  return (
    <>
      {row && <Fact name={t("step.row")}>{row}</Fact>}
      {count && <Fact name={t("step.selected", { number: count })}>{listed.join("\n")}</Fact>}
      {(heading || text) && <Fact name={t("step.says")}>{[heading, text].filter(Boolean).join("\n")}</Fact>}
    </>
  );
}

/** An action that the gate holds back. The page's own values stand apart from what the hub says of it. */
export function StepApproval({ approval, step }: { approval: Approval; step: Details }) {
  const { id, state, expires_at } = approval;
  const { error, run } = useAction();
  const pending = state === "pending";
  return (
    <Card aria-label={t("approval.other")} className={pending ? "space-y-2 border-primary p-3" : "space-y-2 p-3"}>
      <h2 className="flex items-center gap-2 font-medium">
        <ShieldAlert className="text-primary" />
        <span className="flex-1">{step.concerns.map((concern) => t(`concern.${concern}`)).join(" · ")}</span>
        {state !== "pending" && <Badge>{t(`approval.${state}`)}</Badge>}
        {pending && (step.risk === "critical" || step.risk === "high") && (
          <Badge tone={step.risk === "critical" ? "error" : "warning"}>{t(`risk.${step.risk}`)}</Badge>
        )}
      </h2>
      {step.held && <p className="font-medium">{t("approval.held")}</p>}
      {step.lasting && <p>{t("approval.lasting")}</p>}
      {step.resend && <p className="font-medium">{t("approval.resend")}</p>}
      <Facts>
        <Fact name={t("step.action")}>{sayAsked(step, language)}</Fact>
        {step.round && (
          <Fact name={t("step.round", { number: step.round.number, of: step.round.of })}>{step.round.item}</Fact>
        )}
        {step.about && <Subject about={step.about} />}
        <Fact name={t("step.site")}>
          <strong>{step.site}</strong>
        </Fact>
        <Fact name={t("step.address")}>{step.address}</Fact>
        {step.sends_to && <Fact name={t("step.sendsTo")}>{step.sends_to}</Fact>}
      </Facts>
      {step.values.length > 0 && (
        <div className="max-h-56 overflow-y-auto rounded-lg bg-muted p-2.5">
          <Facts>
            {step.values.map(({ name, value }, place) => (
              <Fact key={place} name={sayValueName(step, name, language)}>
                {value}
              </Fact>
            ))}
          </Facts>
        </div>
      )}
      {pending && (
        <>
          <Alert>{error}</Alert>
          <div className="decisions">
            {step.scopes.map((scope, place) => (
              <Button
                key={scope}
                size="small"
                variant={place === 0 ? "primary" : "outline"}
                onClick={() => run(() => decide(id, { approve: true, scope }))}
              >
                {t(`scope.${scope}`)}
              </Button>
            ))}
            <Button size="small" onClick={() => run(() => decide(id, { approve: false }))}>
              {t("approval.reject")}
            </Button>
          </div>
          <p className="text-xs text-muted-foreground">{t("step.expires", { time: formatTime(expires_at) })}</p>
        </>
      )}
    </Card>
  );
}

/** The approvals of direct calls, which belong to no chat. */
export function DirectApprovals() {
  const [pending, setPending] = useState<Approval[]>([]);
  const open = useHub((hub) => hub.stream === "open");
  useEffect(() => {
    if (!open) return;
    let latest: Promise<Approval[]> | undefined;
    function load() {
      const loading = list<Approval>("/approvals");
      latest = loading;
      // A failure here also ends the stream, whose return loads the list again.
      loading.then(
        (all) => latest === loading && setPending(all.filter(({ task_id }) => !task_id)),
        () => undefined,
      );
    }
    load();
    return onEvent(({ approval }) => approval && !approval.task_id && load());
  }, [open]);
  return pending.map(
    (approval) =>
      approval.action && (
        <div key={approval.id} className="max-h-[70dvh] shrink-0 space-y-2 overflow-y-auto border-b bg-accent p-3">
          <p className="text-accent-foreground">{t("step.direct")}</p>
          <StepApproval approval={approval} step={approval.action} />
        </div>
      ),
  );
}
