import type { ReactNode } from "react";
import { Badge } from "../../components/feedback";
import type { Message, Trace } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { Verbatim } from "../verbatim";

function turnText({ content, calls = [] }: Message): string {
  return [content, ...calls.map((call) => `${call.name} ${call.arguments}`)].filter(Boolean).join("\n");
}

/** What the model was given and what it said, in order and word for word. */
export function Seen({ trace: { task, messages, digested, digest } }: { trace: Trace }) {
  if (task.usage.model_calls === 0 && messages.length === 0) {
    return <p className="p-4 text-center text-muted-foreground">{t("trace.noModel")}</p>;
  }
  const rows = messages.map((message) => (
    <Said key={message.id} who={t(`trace.role.${message.role}`)} own={message.role === "assistant"}>
      {message.role === "assistant" ? (
        <Verbatim note={message.thinking}>{turnText(message)}</Verbatim>
      ) : (
        <Verbatim>{[message.content, message.advice].filter(Boolean).join("\n\n")}</Verbatim>
      )}
    </Said>
  ));
  return (
    <ol aria-label={t("trace.seen")} className="space-y-3">
      <Said who={t("trace.goal")}>
        <Verbatim>{task.goal}</Verbatim>
      </Said>
      {task.selection && (
        <Said who={t("selection")}>
          <Verbatim note={task.selection.url}>{task.selection.text}</Verbatim>
        </Said>
      )}
      {task.plan && (
        <Said who={t("plan")}>
          <Verbatim>{task.plan.steps.map(({ text }, place) => `${place + 1}. ${text}`).join("\n")}</Verbatim>
        </Said>
      )}
      {task.memories && (
        <Said who={t("nav.memory")}>
          <Verbatim>{task.memories.map(({ text }) => text).join("\n\n")}</Verbatim>
        </Said>
      )}
      {rows.slice(0, digested)}
      {digest && (
        <Said who={t("trace.digest")}>
          <Verbatim note={t("trace.digest.hint")}>{digest}</Verbatim>
        </Said>
      )}
      {rows.slice(digested)}
    </ol>
  );
}

function Said({ who, own, children }: { who: string; own?: boolean; children: ReactNode }) {
  return (
    <li className={own ? "pl-6" : undefined}>
      <Badge tone={own ? "accent" : "neutral"}>{who}</Badge>
      {children}
    </li>
  );
}
