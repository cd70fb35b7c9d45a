import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../components/button";
import type { Selection } from "../gen/api/types.gen";
import { t } from "../i18n";
import { hostOf } from "../shared/site";
import { dropSelection, useSelection } from "../state/selection";

/** Goals that suit any selected text. */
export const selectionGoals = ["selection.explain", "selection.summarise", "selection.translate"] as const;

export function Quote(props: { selection: Selection; className?: string; children?: ReactNode }) {
  const site = hostOf(props.selection.url);
  return (
    <figure
      aria-label={t("selection")}
      className={`flex gap-1 rounded-lg border-l-2 border-primary bg-muted py-1.5 pr-1 pl-2.5 text-[13px] ${props.className}`}
    >
      <div className="min-w-0 flex-1 pr-1.5">
        <p className="truncate text-xs text-muted-foreground">
          {site ? t("selection.from", { site }) : t("selection")}
        </p>
        <blockquote className="line-clamp-3 [unicode-bidi:plaintext]">{props.selection.text}</blockquote>
      </div>
      {props.children}
    </figure>
  );
}

/** The selection that will go with the goal that is being typed. */
export function ComposedSelection({ onRemoved }: { onRemoved: () => void }) {
  const { selection } = useSelection();
  function remove() {
    dropSelection();
    onRemoved();
  }
  return (
    selection && (
      <Quote selection={selection} className="mx-2 mt-2">
        <IconButton label={t("selection.remove")} icon={X} className="size-7" onClick={remove} />
      </Quote>
    )
  );
}
