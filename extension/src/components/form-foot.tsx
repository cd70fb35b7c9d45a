import type { ReactNode } from "react";
import { t } from "../i18n";
import { Alert } from "./feedback";

interface Props {
  error?: string;
  /** The last try has succeeded. */
  saved?: unknown;
  edited?: boolean;
  /** What else has come of a press. */
  outcome?: ReactNode;
  /** The buttons. */
  children: ReactNode;
}

/** Scrolls only if it is out of sight. */
const reveal = (shown: HTMLElement | null) => void shown?.scrollIntoView({ block: "nearest" });

/** A form's buttons. What came of pressing them shows beside and below them, so that they stay under the pointer. */
export function FormFoot({ error, saved, edited, outcome, children }: Props) {
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-center gap-2">
        {children}
        <p role="status" className={`px-1 text-[13px] ${edited ? "text-muted-foreground" : "text-success"}`}>
          {edited ? t("unsaved") : Boolean(saved) && t("saved")}
        </p>
      </div>
      {error && (
        <div key={error} ref={reveal}>
          <Alert>{error}</Alert>
        </div>
      )}
      {outcome && <div ref={reveal}>{outcome}</div>}
    </div>
  );
}
