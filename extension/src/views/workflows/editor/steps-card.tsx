import { Pencil } from "lucide-react";
import { Button } from "../../../components/button";
import { Card } from "../../../components/layout";
import { t } from "../../../i18n";
import { stepWords, Words } from "../words";
import { type Shown, ShownContext } from "./context";
import { StepList } from "./step-list";

export function StepsCard({ onEdit, ...shown }: Shown & { onEdit: () => void }) {
  const { workflow } = shown;
  return (
    <Card aria-label={t("flow.steps")}>
      <div className="flex items-center justify-between">
        <h2 className="font-medium">{t("flow.steps")}</h2>
        <Button size="small" icon={Pencil} onClick={onEdit}>
          {t("edit")}
        </Button>
      </div>
      <p className="text-muted-foreground wrap-anywhere">
        <Words text={stepWords({ do: "open", value: workflow.start_url }, workflow.params)} />
      </p>
      <ShownContext value={shown}>
        <StepList steps={workflow.steps} prefix="" />
      </ShownContext>
    </Card>
  );
}
