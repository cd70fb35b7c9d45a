import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";
import { t } from "../i18n";
import { copyText } from "../lib/clipboard";
import { Button } from "./button";
import { Input } from "./field";

export function CopyField({ label, value }: { label: string; value: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [tried, setTried] = useState<{ value: string; copied: boolean }>();
  const copied = tried?.value === value ? tried.copied : undefined;

  function copy() {
    field.current?.select();
    setTried({ value, copied: copyText(value) });
  }

  return (
    <div className="flex flex-wrap gap-2">
      <Input
        ref={field}
        readOnly
        aria-label={label}
        value={value}
        className="flex-1 font-mono text-xs"
        onFocus={(event) => event.target.select()}
      />
      <Button icon={copied ? Check : Copy} aria-live="polite" onClick={copy}>
        {t(copied ? "copied" : "copy")}
      </Button>
      {copied === false && <p className="w-full text-xs text-destructive">{t("copyFailed")}</p>}
    </div>
  );
}
