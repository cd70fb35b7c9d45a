import { Button } from "../../../components/button";
import { Checkbox } from "../../../components/field";
import type { Effect } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import type { FieldsProps } from "./context";
import { TextList } from "./text-list";
import { ValueText } from "./value-text";

/** What must follow a step for it to count as done. */
export function EffectFields({ step, known, change }: FieldsProps) {
  const { address, shows = [], changes = false, dialog = false, downloads = false, sends = [] } = step.effect ?? {};
  const expect = (fields: Effect) => change({ effect: { ...step.effect, ...fields } });
  return (
    <div className="space-y-2 py-1">
      <ValueText
        label={t("flow.effect.address")}
        hint={t("flow.effect.address.hint")}
        known={known}
        value={address}
        onValue={(address) => expect({ address })}
      />
      <p className="text-muted-foreground">{t("flow.effect.shows")}</p>
      <TextList sort="shows" known={known} texts={shows} onTexts={(shows) => expect({ shows })} />
      <Checkbox label={t("flow.effect.changes")} checked={changes} onChange={() => expect({ changes: !changes })} />
      <Checkbox label={t("flow.effect.dialog")} checked={dialog} onChange={() => expect({ dialog: !dialog })} />
      <Checkbox
        label={t("flow.effect.downloads")}
        checked={downloads}
        onChange={() => expect({ downloads: !downloads })}
      />
      {sends.map(({ method, address }) => (
        <p key={method + address} className="text-xs text-muted-foreground wrap-anywhere">
          {t("flow.effect.sends", { request: `${method} ${address}` })}
        </p>
      ))}
      {step.effect && (
        <Button size="small" className="h-auto min-h-8 whitespace-normal" onClick={() => change({ effect: undefined })}>
          {t("flow.noCheck")}
        </Button>
      )}
    </div>
  );
}
