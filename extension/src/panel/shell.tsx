import {
  BookMarked,
  CalendarClock,
  HistoryIcon,
  MessageSquare,
  ScrollText,
  SettingsIcon,
  Unplug,
  Workflow,
} from "lucide-react";
import type { ReactNode } from "react";
import { Alert, Empty } from "../components/feedback";
import { Retry } from "../components/retry";
import { t } from "../i18n";
import { useRoute } from "../lib/route";
import type { LinkState } from "../shared/pairing";
import { refresh, useHub } from "../state/hub";
import { usePreferences } from "../state/preferences";
import { Activity } from "../views/activity";
import { AdminLink } from "../views/admin-link";
import { Outdated } from "../views/browsers/outdated";
import { Chat } from "../views/chat/chat";
import { History } from "../views/history";
import { Memories } from "../views/memory/memories";
import { PickerHost } from "../views/picker/host";
import { DirectApprovals } from "../views/safety/step-approval";
import { ScheduleNews, Schedules } from "../views/schedules/schedules";
import { Unencrypted } from "../views/unencrypted";
import type { View } from "../views/view";
import { WaitingElsewhere } from "../views/waiting-elsewhere";
import { Header } from "./header";
import { useLink, useLinkState } from "./link";
import { OwnWorkflows } from "./recorder";
import { Settings } from "./settings";
import { SiteWarning } from "./site-warning";
import { Suggestions } from "./suggestions";
import { Tour } from "./tour";

function OwnChat() {
  const browserId = useLink((link) => link.pairing?.browserId);
  const toured = usePreferences((preferences) => preferences.toured);
  return <Chat browserId={browserId} suggestions={<Suggestions />} tour={!toured && <Tour />} />;
}

const chat: View = { path: "chat", label: "nav.chat", icon: MessageSquare, content: OwnChat };

const tabs: View[] = [
  chat,
  { path: "workflows", label: "nav.workflows", icon: Workflow, content: OwnWorkflows },
  { path: "schedules", label: "nav.schedules", icon: CalendarClock, content: Schedules },
  { path: "memory", label: "nav.memory", icon: BookMarked, content: Memories },
  { path: "activity", label: "nav.activity", icon: ScrollText, content: Activity },
  { path: "settings", label: "nav.settings", icon: SettingsIcon, content: Settings },
];

const views: View[] = [...tabs, { path: "history", label: "nav.history", icon: HistoryIcon, content: History }];

export function Shell() {
  const route = useRoute();
  const shown = views.find(({ path }) => path === route.view) ?? chat;
  const lost = useHub((hub) => hub.stream === "lost");
  const state = useLinkState();
  // Settings stays, since it is where a hub that has moved is found again.
  const away = useHub((hub) => lost && !hub.me) && shown.path !== "settings";
  const error = useHub((hub) => (lost ? undefined : hub.error));
  return (
    <div className="flex h-dvh flex-col">
      <Header tabs={tabs} path={shown.path} state={state} />
      <main className="flex min-h-0 flex-1 flex-col">
        <LinkTrouble state={state} />
        <Unencrypted />
        <Outdated />
        <Retry error={error} onRetry={refresh} />
        <DirectApprovals />
        <WaitingElsewhere inChat={shown === chat} />
        <ScheduleNews />
        {shown === chat && <SiteWarning />}
        {away ? <Empty icon={Unplug} title={t("link.away")} hint={t("link.away.hint")} /> : <shown.content />}
      </main>
      <PickerHost />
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
