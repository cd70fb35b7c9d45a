import { language, speaksEnglish, t } from "../i18n";
import { translate, type Worded } from "../i18n/failure";

interface Props {
  failure?: Worded;
  advice?: string;
  english?: string;
}

/** A failure as one text in the user's language. Failing that, the hub's English. */
export function failureText(failure: Worded | undefined, english?: string): string | undefined {
  return failure ? (translate(failure, language) ?? failure.message) : english;
}

/**
 * A failure in the user's language. Of an old row or an unknown sentence there is only the hub's English: a user of
 * another language then gets the advice for its code first, and the English as a detail.
 */
export function HubWords({ failure, advice, english = failure?.message }: Props) {
  const translated = failure && translate(failure, language);
  if (translated || speaksEnglish || !english) return <p>{translated || english || advice}</p>;
  return (
    <>
      {advice && <p>{advice}</p>}
      <p className="text-xs text-muted-foreground">
        {t("hub.detail")} <span lang="en">{english}</span>
      </p>
    </>
  );
}
