import { Check } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { buttonClass } from "../components/button";
import { Card, Page } from "../components/layout";
import { t } from "../i18n";
import { useRoute } from "../lib/route";
import { useHub } from "../state/hub";
import { GetModel } from "../views/backends/get-model";
import { failureText } from "../views/hub-words";
import { NeedsYou } from "./needs-you";
import { Overview } from "./overview";

export function Home() {
  const ready = useHub(({ backends, browsers }) => backends?.some((backend) => backend.default) && browsers?.length);
  // The hub opens its own browser at #/start, which leads to the chat as soon as nothing is missing.
  const starting = useRoute().view === "start";
  useEffect(() => {
    if (ready && starting) location.replace("#/chat");
  }, [ready, starting]);
  if (!ready) return <FirstSteps />;
  return !starting && <Overview />;
}

interface Step {
  title: string;
  text: string;
  done: boolean;
  to: string;
  action: string;
  more?: ReactNode;
}

/** Tells a newcomer what is still to do. */
function FirstSteps() {
  const { backends = [], browsers = [], me } = useHub();
  const getsModel = me?.admin && backends.length === 0;
  const model = backends.find((backend) => backend.default);
  const online = browsers.filter((browser) => browser.online).length;
  const steps: Step[] = [
    {
      title: t("home.model"),
      more: getsModel && <GetModel />,
      done: model !== undefined && model.health.state !== "down",
      text: model
        ? failureText(model.health.failure, model.health.message) ||
          t("home.model.done", { model: model.model, name: model.name })
        : t(backends.length > 0 ? "backends.noDefault" : me?.admin ? "backends.empty.hint" : "backends.askAdmin"),
      ...(backends.length > 0 || !me?.admin
        ? { to: "backends", action: t("home.manage") }
        : { to: "backends/new", action: t("backends.add") }),
    },
    {
      title: t("home.browser"),
      done: online > 0,
      ...(browsers.length > 0
        ? { text: t("home.browser.done", { online, all: browsers.length }), to: "browsers", action: t("home.manage") }
        : { text: t("browsers.empty.hint"), to: "browsers/new", action: t("browsers.pair") }),
    },
    { title: t("home.task"), done: false, text: t("home.task.hint"), to: "chat", action: t("home.chat") },
  ];
  const next = steps.find(({ done }) => !done);
  return (
    <Page title={t("home.todo")} hint={t("home.hint")}>
      <NeedsYou />
      {steps.map((step, index) => (
        <Card
          key={step.title}
          aria-label={step.title}
          className="flex flex-wrap items-center gap-x-4 gap-y-3 space-y-0"
        >
          <span
            className={`flex size-8 items-center justify-center rounded-full font-semibold ${step.done ? "bg-success/15 text-success" : "bg-accent text-accent-foreground"}`}
          >
            {step.done ? <Check role="img" aria-hidden={false} aria-label={t("action.done")} /> : index + 1}
          </span>
          <div className="min-w-0 flex-1 basis-52">
            <h2 className="font-medium">{step.title}</h2>
            <p className="text-muted-foreground">{step.text}</p>
          </div>
          <a
            href={`#/${step.to}`}
            className={buttonClass({
              variant: step === next && !step.more ? "primary" : "outline",
              className: "ml-12 sm:ml-0",
            })}
          >
            {step.action}
          </a>
          {step.more}
        </Card>
      ))}
      {!model && <WithoutModel />}
    </Page>
  );
}

const modelless = ["workflows", "schedules"] as const;

function WithoutModel() {
  return (
    <Card aria-label={t("home.without")}>
      <h2 className="font-medium">{t("home.without")}</h2>
      <ul className="space-y-2">
        {modelless.map((view) => (
          <li key={view}>
            <a href={`#/${view}`} className="link">
              {t(`home.without.${view}`)}
            </a>
            <p className="text-muted-foreground">{t(`home.without.${view}.hint`)}</p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
