import { Alert } from "../components/feedback";
import { t } from "../i18n";
import { useHub } from "../state/hub";

/** Warns for as long as this page reaches the hub across a network without TLS. */
export function Unencrypted() {
  const unencrypted = useHub((hub) => hub.me?.unencrypted);
  return (
    unencrypted && (
      <Alert tone="warning" className="rounded-none py-1.5 text-xs">
        <strong className="font-medium">{t("unencrypted")}.</strong> {t("unencrypted.why")}
      </Alert>
    )
  );
}
