import { Check, Copy, X } from "lucide-react";
import { useEffect, useState } from "react";
import { t } from "../i18n";
import { copyText } from "../lib/clipboard";
import { IconButton } from "./button";

const SHOWN_MS = 2000;

export function CopyButton({ label, text, className }: { label: string; text: string; className?: string }) {
  const [outcome, setOutcome] = useState<"copied" | "copyFailed">();
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(setOutcome, SHOWN_MS, undefined);
    return () => clearTimeout(timer);
  }, [outcome]);
  return (
    <>
      <IconButton
        label={label}
        icon={outcome ? { copied: Check, copyFailed: X }[outcome] : Copy}
        className={className}
        onClick={() => setOutcome(copyText(text) ? "copied" : "copyFailed")}
      />
      <span aria-live="polite" className="sr-only">
        {outcome && t(outcome)}
      </span>
    </>
  );
}
