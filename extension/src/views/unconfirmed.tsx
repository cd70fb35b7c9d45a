import { Check } from "lucide-react";
import { Button } from "../components/button";
import { ConfirmButton } from "../components/dialog";
import { Badge } from "../components/feedback";
import type { Continuation, Task } from "../gen/api/types.gen";
import { t } from "../i18n";
import { useAction } from "../lib/use-action";
import { hasEnded } from "../state/rows";

export type Choice = NonNullable<Continuation["unconfirmed"]>;

/** The user's word on what may have been sent. Sending it again asks first. */
export function Choices({
  onChoice,
  canBeTaken,
}: {
  onChoice: (choice: Choice) => Promise<unknown>;
  canBeTaken: boolean;
}) {
  const { busy, error, run } = useAction();
  return (
    <>
      {canBeTaken && (
        <Button size="small" icon={Check} busy={busy} onClick={() => run(() => onChoice("taken"))}>
          {t("unconfirmed.taken")}
        </Button>
      )}
      <ConfirmButton
        label={t("unconfirmed.again")}
        title={t("unconfirmed.again.title")}
        hint={t("unconfirmed.again.hint")}
        onConfirm={() => onChoice("again")}
      />
      {error && <p className="w-full text-destructive">{error}</p>}
    </>
  );
}

export const isUnconfirmed = (task: Task): boolean => hasEnded(task) && task.unconfirmed !== undefined;

export function OutcomeBadge({ task }: { task: Task }) {
  if (isUnconfirmed(task)) return <Badge tone="warning">{t("flow.row.unconfirmed")}</Badge>;
  const tone = task.error ? "error" : task.status === "done" ? "success" : "neutral";
  return <Badge tone={tone}>{t(`status.${task.status}`)}</Badge>;
}
