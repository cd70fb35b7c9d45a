import { MousePointerClick, ShieldCheck, Workflow, X } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "../components/button";
import { Card } from "../components/layout";
import { t } from "../i18n";
import { usePreferences } from "../state/preferences";
import { focusGoal } from "../views/chat/composer";

const stops = [
  { name: "ask", icon: MousePointerClick },
  { name: "control", icon: ShieldCheck },
  { name: "replay", icon: Workflow },
] as const;

function finish() {
  usePreferences.setState({ toured: true });
  focusGoal();
}

/** Three cards above an empty chat, until the user has seen or skipped them. It stands in nobody's way. */
export function Tour() {
  const [at, setAt] = useState(0);
  const { name, icon: Icon } = stops[at] ?? stops[0];
  const last = at === stops.length - 1;
  return (
    <Card aria-label={t("tour")} className="relative mx-auto max-w-sm">
      <div aria-live="polite" className="min-h-28 space-y-2">
        <h2 className="flex items-center gap-2.5 pr-7 text-base font-semibold">
          <span className="rounded-lg bg-accent p-2 text-accent-foreground">
            <Icon />
          </span>
          {t(`tour.${name}`)}
        </h2>
        <p className="text-muted-foreground">{t(`tour.${name}.hint`)}</p>
      </div>
      <div className="mb-0 flex items-center gap-1.5">
        <span role="img" aria-label={t("tour.place", { at: at + 1, all: stops.length })} className="flex flex-1 gap-1">
          {stops.map((stop) => (
            <span
              key={stop.name}
              className={`h-1.5 rounded-full ${stop.name === name ? "w-4 bg-primary" : "w-1.5 bg-input"}`}
            />
          ))}
        </span>
        <Button variant="primary" size="small" onClick={last ? finish : () => setAt(at + 1)}>
          {t(last ? "tour.finish" : "tour.next")}
        </Button>
      </div>
      <IconButton label={t("tour.skip")} icon={X} className="absolute top-2 right-2" onClick={finish} />
    </Card>
  );
}
