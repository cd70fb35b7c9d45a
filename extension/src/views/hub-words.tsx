import type { Approval } from "../gen/api/types.gen";
import { language, speaksEnglish, t } from "../i18n";
import { sayAsked } from "../i18n/action";
import { reword, translate, type Worded } from "../i18n/failure";

interface Props {
  failure?: Worded;
  advice?: string;
  english?: string;
}

/** A failure as one text in the user's language. Failing that, the hub's English. */
export function failureText(failure: Worded | undefined, english?: string): string | undefined {
  return failure ? (translate(failure, language) ?? failure.message) : english;
}

/** An answer, with the hub's own sentences in the user's language. */
export function answerText(text: string, phrases?: Worded[]): string {
  return reword(text, phrases, language);
}

/** What an approval asks, as one text in the user's language. */
export function approvalText({ action, wording, summary }: Approval): string {
  if (action && !speaksEnglish) return `${sayAsked(action, language)} · ${action.site}`;
  return failureText(wording) ?? summary;
}

/**
 * A failure in the user's language. Of an old row or an unknown sentence there is only the hub's English: a user of
 * another language then gets the advice for its code first, and the English as a detail.
 */
export function HubWords({ failure, advice, english = failure?.message }: Props) {
  const translated = failure && translate(failure, language);
  if (translated || speaksEnglish || !english)
    return <p className="whitespace-pre-line">{translated || english || advice}</p>;
  return (
    <>
      {advice && <p>{advice}</p>}
      <p className="text-xs text-muted-foreground">
        {t("hub.detail")} <span lang="en">{english}</span>
      </p>
    </>
  );
}
