import { type ReactNode, useState } from "react";
import { Button } from "../../components/button";
import { Alert } from "../../components/feedback";
import { Input } from "../../components/field";
import { Card } from "../../components/layout";
import { t } from "../../i18n";
import { useAction } from "../../lib/use-action";
import { isOnlyAName } from "../../shared/site";
import { useKept } from "../../state/kept";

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
  const [text, setText] = useKept(`sites ${label}`, "");
  const [asking, setAsking] = useState(false);
  const { busy, error, run, submit } = useAction();
  const written = text.match(/[^\s,;]+/g) ?? [];
  const names = written.filter(isOnlyAName);
  const guess = (site: string) => (isOnlyAName(site) ? `${site.toLowerCase()}.com` : site);

  async function add(sites: string[]) {
    await onAdd(sites);
    setText("");
    setAsking(false);
  }

  return (
    <form
      className="space-y-2"
      onChange={() => setAsking(false)}
      onSubmit={submit(async () => (names.length > 0 ? setAsking(true) : add(written)))}
    >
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
      {asking && (
        <Alert tone="warning" title={t("list.name", { site: names.map(guess).join(", ") })}>
          <p>{t("list.name.hint", { name: names.join(", ") })}</p>
          <div className="flex flex-wrap gap-2">
            <Button size="small" variant="primary" onClick={() => run(() => add(written.map(guess)))}>
              {t("list.name.guess")}
            </Button>
            <Button size="small" onClick={() => run(() => add(written))}>
              {t("list.name.keep")}
            </Button>
          </div>
        </Alert>
      )}
      <Alert>{error}</Alert>
    </form>
  );
}
