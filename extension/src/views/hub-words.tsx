import { speaksEnglish, t } from "../i18n";

/**
 * What the hub says of a failure, which is in English and names the particulars. A user of another language gets the
 * advice for its code first, and the hub's words as a detail.
 */
export function HubWords({ advice, english }: { advice?: string; english?: string }) {
  if (speaksEnglish || !english) return <p>{english || advice}</p>;
  return (
    <>
      {advice && <p>{advice}</p>}
      <p className="text-xs text-muted-foreground">
        {t("hub.detail")} <span lang="en">{english}</span>
      </p>
    </>
  );
}
