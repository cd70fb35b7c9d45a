// Which items a repeat takes: the texts that their rows must have, and how many have them now.
import { useState } from "react";
import { Button } from "../../../components/button";
import { Alert } from "../../../components/feedback";
import { Checkbox } from "../../../components/field";
import type { ItemCount, Step, Workflow } from "../../../gen/api/types.gen";
import { language, t } from "../../../i18n";
import { filledIn } from "../../../i18n/step";
import { api } from "../../../lib/api";
import { useAction } from "../../../lib/use-action";
import { useHub } from "../../../state/hub";
import { HubWords } from "../../hub-words";
import { listAddress, rowChoices, withRowText } from "./repeats";

interface Props {
  workflow: Workflow;
  ownBrowserId?: string;
  step: Step;
  /** Makes the texts editable. */
  onStep?: (step: Step) => void;
}

export function EachItems({ step, workflow, ownBrowserId, onStep }: Props) {
  const { browsers = [] } = useHub();
  const [found, setFound] = useState<{ of: string; counted: ItemCount }>();
  const counting = useAction();
  const browserId = ownBrowserId ?? browsers.find(({ online }) => online)?.id;
  const params = Object.fromEntries(workflow.params.map((param) => [param.name, param.default]));
  const query = { target: step.target, site: step.site, url: listAddress(workflow, step), params };
  const of = JSON.stringify(query);
  const count = async () => {
    const body = { ...query, browser_id: browserId };
    setFound({ of, counted: await api<ItemCount>("POST", "/workflows/items", { body }) });
  };
  return (
    <div className="space-y-2 text-sm">
      {onStep &&
        rowChoices(step).map((choice) => (
          <Checkbox
            key={choice.field + choice.text}
            label={t("flow.items.with", { text: filledIn(choice.text, workflow.params, language) })}
            checked={choice.on}
            onChange={() => onStep(withRowText(step, choice))}
          />
        ))}
      <Button size="small" busy={counting.busy} disabled={!browserId} onClick={() => counting.run(count)}>
        {t(query.url ? "flow.items.count" : "flow.items.countInFront")}
      </Button>
      <Alert>{counting.error}</Alert>
      {found?.of === of && <Counted counted={found.counted} />}
    </div>
  );
}

function Counted({ counted: { count, like, first, more_pages, problem } }: { counted: ItemCount }) {
  if (problem) {
    return (
      <Alert>
        <HubWords failure={problem} english={problem.message} />
      </Alert>
    );
  }
  return (
    <div role="status" className="rounded-lg bg-muted p-3 wrap-anywhere">
      <p>
        {t("flow.items.found", { found: count, like })} {more_pages && t("flow.items.morePages")}
      </p>
      <ul className="list-disc pl-5 text-muted-foreground">
        {[...first.entries()].map(([at, item]) => (
          <li key={at}>{item}</li>
        ))}
      </ul>
    </div>
  );
}
