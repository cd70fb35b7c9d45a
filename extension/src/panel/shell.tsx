import {
  BookMarked,
  CalendarClock,
  HistoryIcon,
  MessageSquare,
  ScrollText,
  SettingsIcon,
  SquarePen,
  Workflow,
} from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass, IconButton } from "../components/button";
import { Alert, Badge } from "../components/feedback";
import { t } from "../i18n";
import { useRoute } from "../lib/route";
import type { LinkState } from "../shared/pairing";
import { useHub } from "../state/hub";
import { Activity } from "../views/activity";
import { AdminLink } from "../views/admin-link";
import { Chat } from "../views/chat/chat";
import { History, showChat } from "../views/history";
import { Memories } from "../views/memory/memories";
import { DirectApprovals } from "../views/safety/step-approval";
import { ScheduleNews, Schedules } from "../views/schedules/schedules";
import { Unencrypted } from "../views/unencrypted";
import type { View } from "../views/view";
import { WaitingElsewhere } from "../views/waiting-elsewhere";
import { useLink } from "./link";
import { OwnWorkflows } from "./recorder";
import { Settings } from "./settings";
import { SiteWarning } from "./site-warning";
import { Suggestions } from "./suggestions";

function OwnChat() {
  return <Chat browserId={useLink((link) => link.pairing?.browserId)} suggestions={<Suggestions />} />;
}

const chat: View = { path: "chat", label: "nav.chat", icon: MessageSquare, content: OwnChat };

const views: View[] = [
  chat,
  { path: "history", label: "nav.history", icon: HistoryIcon, content: History },
  { path: "memory", label: "nav.memory", icon: BookMarked, content: Memories },
  { path: "workflows", label: "nav.workflows", icon: Workflow, content: OwnWorkflows },
  { path: "schedules", label: "nav.schedules", icon: CalendarClock, content: Schedules },
  { path: "activity", label: "nav.activity", icon: ScrollText, content: Activity },
  { path: "settings", label: "nav.settings", icon: SettingsIcon, content: Settings },
];

export function Shell() {
  const route = useRoute();
  const shown = views.find(({ path }) => path === route.view) ?? chat;
  const socket = useLink((link) => link.status?.state ?? "connecting");
  const lost = useHub((hub) => hub.stream === "lost");
  const state = socket === "online" && lost ? "offline" : socket;
  return (
    <div className="flex h-dvh flex-col">
      <header className="flex items-center gap-1 border-b bg-card px-2 py-1.5">
        <nav aria-label={t("nav")} className="flex gap-0.5">
          {views.map(({ path, label, icon: Icon }) => (
            <a
              key={path}
              href={`#/${path}`}
              title={t(label)}
              aria-label={t(label)}
              aria-current={path === shown.path ? "page" : undefined}
              className={buttonClass({
                variant: "ghost",
                size: "icon",
                className: "aria-[current]:bg-accent aria-[current]:text-accent-foreground",
              })}
            >
              <Icon />
            </a>
          ))}
        </nav>
        <div className="@container flex flex-1 justify-end" title={t(`link.${state}`)}>
          <Badge dot tone={state === "online" ? "success" : state === "connecting" ? "neutral" : "warning"}>
            <span className="@max-[6.5rem]:sr-only">{t(`link.${state}`)}</span>
          </Badge>
        </div>
        <IconButton label={t("chat.new")} icon={SquarePen} onClick={() => showChat()} />
      </header>
      <main className="flex min-h-0 flex-1 flex-col">
        <LinkTrouble state={state} />
        <Unencrypted />
        <DirectApprovals />
        <WaitingElsewhere inChat={shown === chat} />
        <ScheduleNews />
        {shown === chat && <SiteWarning />}
        <shown.content />
      </main>
    </div>
  );
}

function LinkTrouble({ state }: { state: LinkState }) {
  const toSettings = (label: string) => (
    <a href="#/settings" className="link">
      {label}
    </a>
  );
  const help: Partial<Record<LinkState, [string, ReactNode]>> = {
    offline: [t("hub.reconnecting"), toSettings(t("link.move"))],
    replaced: [t("link.replaced.help"), toSettings(t("nav.settings"))],
    incompatible: [
      t("link.incompatible.help"),
      <AdminLink key="admin" to="browsers/new">
        {t("settings.admin")}
      </AdminLink>,
    ],
  };
  const [text, way] = help[state] ?? [];
  return (
    text && (
      <Alert tone="warning" className="rounded-none">
        {text} {way}
      </Alert>
    )
  );
}
