import { t } from "../i18n";
import { Button } from "./button";
import { Loading } from "./feedback";
import { Retry } from "./retry";

interface Pages {
  busy?: boolean;
  hasMore?: boolean;
  error?: string;
  loadMore: () => void;
}

/** What follows a list from usePages. */
export function Paging({ pages: { busy, hasMore, error, loadMore } }: { pages: Pages }) {
  if (!hasMore) return busy ? <Loading /> : <Retry error={error} onRetry={loadMore} />;
  return (
    <Button className="w-full" busy={busy} onClick={busy ? undefined : loadMore}>
      {t("more")}
    </Button>
  );
}
