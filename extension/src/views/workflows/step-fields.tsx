import { Button } from "../../components/button";
import { Checkbox, TextField } from "../../components/field";
import type { Step } from "../../gen/api/types.gen";
import { t } from "../../i18n";

export function StepFields({ step, onStep }: { step: Step; onStep: (step: Step) => void }) {
  const { target, value, secret, limit, effect, enough = false, skip = false } = step;
  const paged = step.do === "pages" || step.do === "extract";
  const change = (fields: Partial<Step>) => onStep({ ...step, ...fields });
  return (
    <div className="space-y-2 rounded-lg bg-muted p-3">
      {target && (
        <TextField
          label={t("flow.target")}
          value={target.name}
          onValue={(name) => change({ target: { ...target, name } })}
        />
      )}
      {secret !== undefined ? (
        <TextField label={t("flow.secretName")} required value={secret} onValue={(secret) => change({ secret })} />
      ) : (
        (value !== undefined || step.do === "fill") && (
          <TextField
            label={t("flow.value")}
            hint={t("flow.value.hint", { example: `\${${t("flow.value.example")}}` })}
            value={value ?? ""}
            onValue={(value) => change({ value })}
          />
        )
      )}
      {(step.steps || step.do === "wait" || paged) && (
        <TextField
          type="number"
          min={1}
          label={t(paged ? "flow.pages" : step.steps ? "flow.rounds" : "flow.seconds")}
          value={limit || ""}
          onValue={(text) => change({ limit: Number(text), enough: paged && Number(text) > 0 ? true : undefined })}
        />
      )}
      {paged && Boolean(limit) && (
        <Checkbox label={t("flow.enough")} checked={enough} onChange={() => change({ enough: !enough })} />
      )}
      {effect && (
        <Button size="small" onClick={() => change({ effect: undefined })}>
          {t("flow.noCheck")}
        </Button>
      )}
      <Checkbox label={t("flow.skip")} checked={skip} onChange={() => change({ skip: !skip })} />
    </div>
  );
}
