import { Badge } from "../components/feedback";
import { t } from "../i18n";
import type { LinkState } from "../shared/pairing";

export function LinkBadge({ state }: { state: LinkState }) {
  return (
    <Badge dot tone={state === "online" ? "success" : state === "connecting" ? "neutral" : "warning"}>
      {t(`link.${state}`)}
    </Badge>
  );
}
