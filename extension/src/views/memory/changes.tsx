import { BookMarked } from "lucide-react";
import type { MouseEvent } from "react";
import { Button } from "../../components/button";
import { Alert } from "../../components/feedback";
import type { Hit, PreferenceChange } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { undoReplacing, useMemoryPath } from "../../state/memory";

interface Choice {
  label: string;
  run: () => Promise<unknown>;
}

/** What a task did to the user's preferences, and what it offers to do. Each is shown as it stands now. */
export function PreferenceChanges({ changes }: { changes: PreferenceChange[] }) {
  const { value } = useMemoryPath<{ items: Hit[] }>("/memories?type=preference&limit=500");
  return (
    value &&
    changes.map((change) => (
      <Change
        key={`${change.kind} ${change.text}`}
        change={change}
        kept={value.items.find(({ text }) => text === change.text || text === change.shorter)}
      />
    ))
  );
}

function standingOf({ kind, text, shorter, pinned }: PreferenceChange, kept?: Hit): [string, Choice[]] {
  const forgetting = kind === "forgotten" || kind === "offer_forget";
  if (!kept) {
    const run = () => api("POST", "/memories", { body: { type: "preference", text, pinned } });
    return forgetting
      ? [t("memory.change.forgotten"), [{ label: t("memory.undo"), run }]]
      : [t("memory.change.offer"), [{ label: t("memory.remember"), run }]];
  }
  const path = `/memories/${kept.id}`;
  const remove = () => api("DELETE", path);
  if (forgetting) return [t("memory.change.offerForget"), [{ label: t("memory.forget"), run: remove }]];
  const choices = [{ label: t("memory.undo"), run: kept.replaces ? () => undoReplacing(kept.id) : remove }];
  if (kept.replaces) choices.push({ label: t("memory.keepBoth"), run: () => undoReplacing(kept.id, true) });
  if (shorter && kept.text !== shorter) {
    const run = () => api("PATCH", path, { body: { text: shorter } });
    choices.push({ label: t("memory.keepOnly", { text: shorter }), run });
  }
  return [t("memory.change.kept"), choices];
}

function Change({ change, kept }: { change: PreferenceChange; kept?: Hit }) {
  const action = useAction();
  const [title, [first, ...others]] = standingOf(change, kept);
  const button = ({ label, run }: Choice, key: string) => (
    <Button
      key={key}
      size="small"
      className="h-auto min-h-8 shrink whitespace-normal py-1 text-left"
      // The second half of a double click would land on the button that undoes the first.
      onClick={(event: MouseEvent) => event.detail <= 1 && action.run(run)}
    >
      {label}
    </Button>
  );
  return (
    <fieldset aria-label={title} className="flex min-w-0 gap-2.5 rounded-lg border bg-card p-3 text-[13px]">
      <BookMarked className="mt-0.5 text-accent-foreground" />
      <div className="min-w-0 flex-1 space-y-2">
        <div aria-live="polite" className="space-y-0.5">
          <p className="font-medium">{title}</p>
          <p>{kept?.text ?? change.text}</p>
          {kept?.replaces && (
            <p className="whitespace-pre-line text-muted-foreground">{t("memory.replaces", { text: kept.replaces })}</p>
          )}
        </div>
        <div className="flex flex-wrap gap-2">
          {first && button(first, "first")}
          {others.map((choice) => button(choice, choice.label))}
        </div>
        <Alert>{action.error}</Alert>
      </div>
    </fieldset>
  );
}
