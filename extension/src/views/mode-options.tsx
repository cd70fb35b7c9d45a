import { t } from "../i18n";

const modes = ["assistive", "supervised", "autonomous"] as const;

export function ModeOptions() {
  return modes.map((mode) => (
    <option key={mode} value={mode} title={t(`mode.${mode}.hint`)}>
      {t(`mode.${mode}`)}
    </option>
  ));
}
