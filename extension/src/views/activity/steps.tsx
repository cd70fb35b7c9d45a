import { Brain, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { Card, Disclosure } from "../../components/layout";
import type { Approval, Failure, Message } from "../../gen/api/types.gen";
import { language, t } from "../../i18n";
import { formatDuration } from "../../lib/format";
import { ActionFiles, ActionMark, ActionResult, ActionWords, toolName } from "../action-row";
import { answerText, approvalText } from "../hub-words";
import { Verbatim } from "../verbatim";
import type { Span, Step, Timeline } from "./timeline";

const colors = {
  model: "bg-primary",
  browser: "bg-sky-600 dark:bg-sky-400",
  user: "bg-violet-700 dark:bg-violet-300",
  other: "bg-input",
};

const spenders = ["model", "browser", "user", "other"] as const;

export function TimeSpent({ timeline: { total, shares } }: { timeline: Timeline }) {
  const spent = spenders.filter((spender) => shares[spender] > 0);
  return (
    <Card aria-label={t("trace.time")}>
      <h2 className="flex justify-between gap-3 font-medium">
        {t("trace.time")} <span className="tabular-nums">{formatDuration(total)}</span>
      </h2>
      <div className="flex h-3 gap-0.5 overflow-hidden rounded-full">
        {spent.map((spender) => (
          <span key={spender} className={`min-w-0.5 ${colors[spender]}`} style={{ flexGrow: shares[spender] }} />
        ))}
      </div>
      <dl className="grid grid-cols-2 gap-x-4 gap-y-2 text-[13px] sm:grid-cols-4">
        {spent.map((spender) => (
          <div key={spender}>
            <dt className="flex items-center gap-1.5 text-muted-foreground">
              <span className={`size-2 shrink-0 rounded-full ${colors[spender]}`} /> {t(`trace.${spender}`)}
            </dt>
            <dd className="pl-3.5 tabular-nums">
              {formatDuration(shares[spender])} ·{" "}
              {(shares[spender] / total).toLocaleString(language.tag, { style: "percent" })}
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

/** Each step over the stretch of the task's time that it took. */
export function Steps({ timeline: { total, spans }, phrases }: { timeline: Timeline; phrases?: Failure[] }) {
  if (spans.length === 0) return <p className="p-4 text-center text-muted-foreground">{t("trace.noSteps")}</p>;
  return (
    <ol aria-label={t("trace.steps")} className="divide-y rounded-xl border bg-card text-[13px]">
      {spans.map((span) => (
        <StepRow key={span.spender + span.step.id} span={span} total={total} phrases={phrases} />
      ))}
    </ol>
  );
}

function StepRow({ span, total, phrases }: { span: Span; total: number; phrases?: Failure[] }) {
  const { spender, step, from, to, millis } = span;
  const { mark, words, detail } = partsOf(step, phrases);
  const summary = (
    <>
      {mark}
      <span className="min-w-0 flex-1 items-center gap-4 space-y-1 sm:grid sm:grid-cols-[3fr_2fr] sm:space-y-0">
        {words}
        <span className="relative block h-1.5 overflow-hidden rounded-full bg-muted">
          <span
            className={`absolute inset-y-0 min-w-1 rounded-full ${colors[spender]}`}
            style={{ left: `min(${(from / total) * 100}%, 100% - 0.25rem)`, width: `${((to - from) / total) * 100}%` }}
          />
        </span>
      </span>
      <span className="w-14 text-right text-xs text-muted-foreground tabular-nums">{formatDuration(millis)}</span>
    </>
  );
  return (
    <li className="px-3 py-1.5">
      <Disclosure summary={summary}>{detail}</Disclosure>
    </li>
  );
}

interface Parts {
  mark: ReactNode;
  words: ReactNode;
  detail: ReactNode;
}

function partsOf(step: Step, phrases?: Failure[]): Parts {
  if ("role" in step) return partsOfTurn(step, phrases);
  if ("kind" in step) return partsOfWait(step);
  return {
    mark: <ActionMark action={step} />,
    words: <ActionWords action={step} />,
    detail: (
      <>
        <ActionResult action={step} />
        <ActionFiles action={step} />
      </>
    ),
  };
}

function partsOfTurn(turn: Message, phrases?: Failure[]): Parts {
  const said = answerText(turn.content, phrases);
  const chosen = turn.calls?.map(({ name }) => toolName(name)).join(", ");
  return {
    mark: <Brain className="text-primary" />,
    words: <Words what={t(chosen ? "trace.chose" : "trace.answered")}>{chosen || said}</Words>,
    detail: <Verbatim note={turn.thinking}>{[said, chosen].filter(Boolean).join("\n")}</Verbatim>,
  };
}

function partsOfWait(approval: Approval): Parts {
  const { state, answer } = approval;
  const summary = approvalText(approval);
  return {
    mark: <UserRound className="text-violet-700 dark:text-violet-300" />,
    words: <Words what={t(state === "pending" ? "status.waiting_user" : `approval.${state}`)}>{summary}</Words>,
    detail: <Verbatim note={answer && summary}>{answer || summary}</Verbatim>,
  };
}

function Words({ what, children }: { what: string; children: string }) {
  return (
    <span className="block truncate">
      <span className="font-medium">{what}</span> <span className="text-muted-foreground">{children}</span>
    </span>
  );
}
