import { Hand, MessageCircleQuestionMark, ShieldAlert } from "lucide-react";
import { Button } from "../../components/button";
import { Alert, Badge } from "../../components/feedback";
import { Input } from "../../components/field";
import { Card } from "../../components/layout";
import type { Approval, Decision } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { useKept } from "../../state/kept";
import { approvalText } from "../hub-words";
import { RunApproval } from "../workflows/runs/run-approval";

export function decide(id: string, body: Decision): Promise<Approval> {
  return api("POST", `/approvals/${encodeURIComponent(id)}`, { body });
}

const wordings = {
  question: {
    icon: MessageCircleQuestionMark,
    title: "approval.question",
    yes: "approval.reply",
    no: "approval.decline",
  },
  handover: { icon: Hand, title: "approval.handover", yes: "approval.done", no: "cancel" },
  other: { icon: ShieldAlert, title: "approval.other", yes: "approval.approve", no: "approval.reject" },
} as const;

/** Any approval but a plan's. A kind that it does not know is approved or rejected by its summary. */
export function ApprovalCard({ approval }: { approval: Approval }) {
  const ofRun = approval.kind === "step" || approval.kind === "consent";
  return ofRun ? <RunApproval approval={approval} /> : <PlainApproval approval={approval} />;
}

function PlainApproval({ approval }: { approval: Approval }) {
  const { id, kind, state } = approval;
  const { icon: Icon, title, yes, no } = wordings[kind === "question" || kind === "handover" ? kind : "other"];
  const [answer, setAnswer] = useKept(`answer ${id}`, "");
  const { busy, error, run, submit } = useAction();
  return (
    <Card aria-label={t(title)} className={state === "pending" ? "space-y-2 border-primary p-3" : "space-y-2 p-3"}>
      <h2 className="flex items-center gap-2 font-medium">
        <Icon className="text-primary" /> <span className="flex-1">{t(title)}</span>
        {state !== "pending" && !approval.answer && <Badge>{t(`approval.${state}`)}</Badge>}
      </h2>
      <p className="whitespace-pre-wrap">{approvalText(approval)}</p>
      {approval.answer && <p className="ml-auto w-fit rounded-xl bg-accent px-3 py-1.5">{approval.answer}</p>}
      {state === "pending" && (
        <form className="space-y-2" onSubmit={submit(() => decide(id, { approve: true, answer }))}>
          {kind === "question" && (
            <Input
              aria-label={t("approval.answer")}
              placeholder={t("approval.answer")}
              required
              maxLength={4000}
              value={answer}
              onChange={(event) => setAnswer(event.target.value)}
            />
          )}
          <Alert>{error}</Alert>
          <div className="decisions">
            <Button
              type="submit"
              variant="primary"
              size="small"
              busy={busy}
              disabled={kind === "question" && !answer.trim()}
            >
              {t(yes)}
            </Button>
            <Button size="small" onClick={() => run(() => decide(id, { approve: false }))}>
              {t(no)}
            </Button>
          </div>
        </form>
      )}
    </Card>
  );
}
