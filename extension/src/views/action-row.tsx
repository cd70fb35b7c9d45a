import { Ban, Check, CircleHelp, LoaderCircle, X } from "lucide-react";
import { memo } from "react";
import { Disclosure } from "../components/layout";
import type { Action } from "../gen/api/types.gen";
import { t, tryText } from "../i18n";
import { FileCard } from "./file-card";
import { failureText } from "./hub-words";
import { Verbatim } from "./verbatim";

const marks = {
  running: { icon: LoaderCircle, color: "text-primary motion-safe:animate-spin" },
  done: { icon: Check, color: "text-success" },
  failed: { icon: X, color: "text-destructive" },
  blocked: { icon: Ban, color: "text-warning" },
  unknown: { icon: CircleHelp, color: "text-warning" },
};

/** A control as a model is told of it: its ref, its role and its quoted name. */
const CONTROL = /(?:\[\d+\] )?[\w-]+ "([^"]+)"/g;

export function toolName(tool: string): string {
  return tryText(`tool.${tool}`) ?? tool.replaceAll("_", " ");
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
  const target = action.target.replace(CONTROL, "“$1”") || (action.tool === "read_page" && action.page?.title);
  return (
    <span className="block truncate">
      <span className="font-medium">{toolName(action.tool)}</span>{" "}
      <span className="text-muted-foreground">{target}</span>
    </span>
  );
}

export function ActionResult({ action }: { action: Action }) {
  return (
    <>
      {action.reason && <p className="pb-1">{failureText(action.reason)}</p>}
      <Verbatim note={`${action.tool} ${action.arguments}`}>{action.text}</Verbatim>
    </>
  );
}

export function ActionFiles({ action }: { action: Action }) {
  return action.files?.map((file) => <FileCard key={file.id} file={file} />);
}

/** An action in plain words, which opens to show its result. */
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
