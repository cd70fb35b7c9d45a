import { t } from "../i18n";
import { Button } from "./button";
import { Alert } from "./feedback";

/** Says why something could not be loaded, if so, and offers to try again. */
export function Retry({ error, onRetry }: { error?: string; onRetry: () => void }) {
  if (!error) return null;
  return (
    <Alert>
      <p>{error}</p>
      <Button size="small" onClick={() => onRetry()}>
        {t("retry")}
      </Button>
    </Alert>
  );
}
