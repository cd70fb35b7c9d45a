import { Alert } from "../../components/feedback";
import { Checkbox } from "../../components/field";
import type { Policy } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useAction } from "../../lib/use-action";
import type { EditPolicy } from "../../state/policy";
import { Section } from "./section";

export function SecondOpinion({ policy, edit }: { policy: Policy; edit: EditPolicy }) {
  const { error, run } = useAction();
  return (
    <Section title={t("opinion")} hint={t("opinion.hint")}>
      <Checkbox
        label={t("opinion.ask")}
        checked={policy.second_opinion ?? false}
        onChange={({ target: { checked } }) => run(() => edit(() => ({ second_opinion: checked })))}
      />
      <Alert>{error}</Alert>
    </Section>
  );
}
