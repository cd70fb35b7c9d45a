import { type ReactNode, useState } from "react";
import { Button } from "../../components/button";
import { Alert } from "../../components/feedback";
import { Input } from "../../components/field";
import { Card } from "../../components/layout";
import { t } from "../../i18n";
import { useAction } from "../../lib/use-action";

export function Section({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  return (
    <Card aria-label={title}>
      <div>
        <h2 className="font-medium">{title}</h2>
        {hint && <p className="text-xs text-muted-foreground">{hint}</p>}
      </div>
      {children}
    </Card>
  );
}

/** Takes one site, or several pasted with spaces or commas between them. */
export function AddSites({ label, onAdd }: { label: string; onAdd: (sites: string[]) => Promise<unknown> }) {
  const [text, setText] = useState("");
  const { busy, error, submit } = useAction();
  return (
    <form className="space-y-2" onSubmit={submit(() => onAdd(text.match(/[^\s,;]+/g) ?? []).then(() => setText("")))}>
      <div className="flex gap-2">
        <Input
          aria-label={label}
          placeholder="example.com"
          required
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <Button type="submit" busy={busy}>
          {t("list.add")}
        </Button>
      </div>
      <Alert>{error}</Alert>
    </form>
  );
}
