import { Ban, Check, CircleHelp, LoaderCircle, X } from "lucide-react";
import { memo } from "react";
import { Fact, Facts } from "../components/facts";
import { Disclosure } from "../components/layout";
import type { Action, Request } from "../gen/api/types.gen";
import { language, t } from "../i18n";
import { controlNames, enteredBy, sayTool, whyOf } from "../i18n/action";
import { FileCard } from "./file-card";
import { failureText } from "./hub-words";

const marks = {
  running: { icon: LoaderCircle, color: "text-primary motion-safe:animate-spin" },
  done: { icon: Check, color: "text-success" },
  failed: { icon: X, color: "text-destructive" },
  blocked: { icon: Ban, color: "text-warning" },
  unknown: { icon: CircleHelp, color: "text-warning" },
};

export function toolName(tool: string): string {
  return sayTool(tool, language);
}

/** A click that the site refused, or had not answered, is no success. */
function outcomeOf({ state, receipt }: Action): Action["state"] {
  const requests = receipt?.requests?.filter(({ late }) => !late) ?? [];
  if (state !== "done") return state;
  if (requests.some(({ state, status = 0 }) => state !== "answered" || status >= 500)) return "unknown";
  const refused = requests.some(({ status = 0 }) => status >= 400) || receipt?.messages?.some(({ error }) => error);
  return refused ? "failed" : "done";
}

export function ActionMark({ action }: { action: Action }) {
  const state = outcomeOf(action);
  const { icon: Mark, color } = marks[state];
  return <Mark className={color} role="img" aria-hidden={false} aria-label={t(`action.${state}`)} />;
}

export function ActionWords({ action }: { action: Action }) {
  const target = controlNames(action.target, language) || (action.tool === "read_page" && action.page?.title);
  return (
    <span className="block truncate">
      <span className="font-medium">{toolName(action.tool)}</span>{" "}
      <span className="text-muted-foreground">{target}</span>
    </span>
  );
}

/** What came of an action, in a sentence, where there is more to say than its mark does. */
export function outcomeText(action: Action): string | undefined {
  const said = action.receipt?.messages?.map(({ text }) => text).filter(Boolean);
  return failureText(whyOf(action, language)) || said?.join(" · ") || failureText(action.wording);
}

function requestText({ method, url, state, status }: Request): string {
  return `${method} ${url} (${state === "answered" ? status : t("action.noAnswer")})`;
}

export function ActionResult({ action }: { action: Action }) {
  const { receipt, page } = action;
  const facts = [
    [t("action.entered"), enteredBy(action)],
    [t("action.sent"), receipt?.requests?.map(requestText)],
    [t("action.said"), receipt?.messages?.map(({ field, text }) => [field, text].filter(Boolean).join(": "))],
    [t("action.downloaded"), receipt?.downloads],
    [t("action.page"), page && [page.title, page.url].filter(Boolean)],
  ] as const;
  return (
    <div className="my-1 space-y-1.5 rounded-lg bg-muted p-2.5">
      <p className="wrap-anywhere">
        {failureText(whyOf(action, language) ?? action.wording) || t(`action.${outcomeOf(action)}`)}
      </p>
      <Facts>
        {facts.map(
          ([name, lines]) =>
            Boolean(lines?.length) && (
              <Fact key={name} name={name}>
                {lines?.join("\n")}
              </Fact>
            ),
        )}
      </Facts>
    </div>
  );
}

export function ActionFiles({ action }: { action: Action }) {
  return action.files?.map((file) => <FileCard key={file.id} file={file} />);
}

/** An action in plain words, which opens to show what came of it. */
export const ActionRow = memo(({ action }: { action: Action }) => {
  const summary = (
    <>
      <ActionMark action={action} />
      <ActionWords action={action} />
    </>
  );
  return (
    <div className="text-[13px]">
      <Disclosure summary={summary}>
        <ActionResult action={action} />
      </Disclosure>
      <ActionFiles action={action} />
    </div>
  );
});
