import { Ban, Check, CircleHelp, LoaderCircle, X } from "lucide-react";
import { memo } from "react";
import { Disclosure } from "../components/layout";
import type { Action } from "../gen/api/types.gen";
import { t, tryText } from "../i18n";
import { formatTime } from "../lib/format";
import { FileCard } from "./file-card";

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

/** An action in plain words, which opens to show its result. In the log it also has its time. */
export const ActionRow = memo(({ action, logged }: { action: Action; logged?: boolean }) => {
  const { icon: Mark, color } = marks[action.state];
  const target = action.target.replace(CONTROL, "“$1”") || (action.tool === "read_page" && action.page?.title);
  const summary = (
    <>
      <Mark className={color} role="img" aria-hidden={false} aria-label={t(`action.${action.state}`)} />
      <span className={logged ? "min-w-0 flex-1" : "min-w-0"}>
        <span className="block truncate">
          <span className="font-medium">{toolName(action.tool)}</span>{" "}
          <span className="text-muted-foreground">{target}</span>
        </span>
        {logged && <span className="block truncate text-xs text-muted-foreground">{action.text.split("\n", 1)}</span>}
      </span>
      {logged && (
        <time
          dateTime={action.created_at}
          className="max-w-24 text-right text-xs text-muted-foreground tabular-nums sm:max-w-none"
        >
          {formatTime(action.created_at, "medium")}
        </time>
      )}
    </>
  );
  const files = action.files?.map((file) => <FileCard key={file.id} file={file} />);
  return (
    <div className="text-[13px]">
      <Disclosure summary={summary}>
        <pre className="my-1 max-h-64 overflow-y-auto whitespace-pre-wrap rounded-lg bg-muted p-2.5 text-xs">
          <span className="mb-1.5 block text-muted-foreground">
            {action.tool} {action.arguments}
          </span>
          {action.text}
        </pre>
        {logged && files}
      </Disclosure>
      {!logged && files}
    </div>
  );
});
