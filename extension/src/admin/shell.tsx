import {
  AppWindow,
  BookMarked,
  CalendarClock,
  Cpu,
  HistoryIcon,
  House,
  LogOut,
  Menu,
  MessageSquare,
  ScrollText,
  SettingsIcon,
  SquarePen,
  UserRound,
  Users,
  Workflow,
  X,
} from "lucide-react";
import { useEffect, useState } from "react";
import { twMerge } from "tailwind-merge";
import { Button, buttonClass, IconButton } from "../components/button";
import { Alert, Loading } from "../components/feedback";
import { Logo } from "../components/layout";
import { Retry } from "../components/retry";
import { t } from "../i18n";
import { useRoute } from "../lib/route";
import { useAction } from "../lib/use-action";
import { refresh, useHub } from "../state/hub";
import { Activity } from "../views/activity";
import { Backends } from "../views/backends/backends";
import { Browsers } from "../views/browsers/browsers";
import { Outdated } from "../views/browsers/outdated";
import { Chat, Examples } from "../views/chat/chat";
import { History, showChat } from "../views/history";
import { Memories } from "../views/memory/memories";
import { DirectApprovals } from "../views/safety/step-approval";
import { ScheduleNews, Schedules } from "../views/schedules/schedules";
import { Unencrypted } from "../views/unencrypted";
import type { View } from "../views/view";
import { WaitingElsewhere } from "../views/waiting-elsewhere";
import { Workflows } from "../views/workflows/workflows";
import { Account } from "./account";
import { Home } from "./home";
import { People } from "./people";
import { logOut } from "./session";
import { Settings } from "./settings";

/** This page is the one in front, so its examples name their sites. */
const AdminChat = () => (
  <Chat
    suggestions={<Examples goals={["chat.example.open", "chat.example.lookup"]} />}
    hint={t("chat.empty.hint.admin")}
  />
);

const home: View = { path: "", label: "nav.home", icon: House, content: Home };

const views: View[] = [
  home,
  { path: "chat", label: "nav.chat", icon: MessageSquare, content: AdminChat },
  { path: "history", label: "nav.history", icon: HistoryIcon, content: History },
  { path: "memory", label: "nav.memory", icon: BookMarked, content: Memories },
  { path: "workflows", label: "nav.workflows", icon: Workflow, content: Workflows },
  { path: "schedules", label: "nav.schedules", icon: CalendarClock, content: Schedules },
  { path: "activity", label: "nav.activity", icon: ScrollText, content: Activity },
  { path: "backends", label: "nav.backends", icon: Cpu, content: Backends },
  { path: "browsers", label: "nav.browsers", icon: AppWindow, content: Browsers },
  { path: "settings", label: "nav.settings", icon: SettingsIcon, content: Settings },
  { path: "account", label: "nav.account", icon: UserRound, content: Account },
];

const adminsViews: View[] = [...views, { path: "people", label: "nav.people", icon: Users, content: People }];

function useViews(): View[] {
  return useHub((hub) => (hub.me?.admin ? adminsViews : views));
}

export function Shell() {
  const route = useRoute();
  const shown = useViews().find(({ path }) => path === route.view) ?? home;
  const lost = useHub((hub) => hub.stream === "lost");
  const error = useHub((hub) => hub.error);
  const loaded = useHub((hub) => Boolean(hub.me && hub.backends && hub.browsers && hub.settings));
  useEffect(() => {
    document.title = `${t(shown.label)} · Errand`;
  }, [shown]);
  return (
    <div className="flex h-dvh flex-col md:flex-row">
      <Button variant="primary" className="fixed top-2 left-2 z-10 not-focus:-translate-y-20" onClick={focusContent}>
        {t("overview.skip")}
      </Button>
      <Sidebar shown={shown} />
      <main tabIndex={-1} className="flex min-h-0 min-w-0 flex-1 flex-col outline-none">
        <Alert tone="warning" className="rounded-none">
          {lost && t("hub.reconnecting")}
        </Alert>
        <Unencrypted />
        <Outdated />
        <Retry error={lost ? undefined : error} onRetry={refresh} />
        <DirectApprovals />
        {shown !== home && <WaitingElsewhere inChat={shown.path === "chat"} />}
        <ScheduleNews />
        {loaded ? <shown.content /> : !error && <Loading />}
      </main>
    </div>
  );
}

const focusContent = () => document.querySelector("main")?.focus();

const entry = "justify-start gap-2.5 px-2.5 aria-[current]:bg-accent aria-[current]:text-accent-foreground";

/** On a phone it folds into a bar with a menu. */
function Sidebar({ shown }: { shown: View }) {
  const [open, setOpen] = useState(false);
  const name = useHub((hub) => hub.me?.name);
  const views = useViews();
  const leaving = useAction();

  function newChat() {
    setOpen(false);
    showChat();
  }

  /** The link that had the focus goes out of sight with the menu. */
  function fold() {
    if (open) focusContent();
    setOpen(false);
  }

  return (
    <header className="flex max-h-dvh shrink-0 flex-col border-b bg-card p-2 md:w-56 md:border-r md:border-b-0 md:p-3">
      <div className="flex items-center gap-2 pl-2 md:py-2">
        <Logo className="size-7" />
        <span className="flex-1 text-base font-semibold tracking-tight">Errand</span>
        <IconButton label={t("chat.new")} icon={SquarePen} onClick={newChat} />
        <IconButton
          label={t("nav")}
          icon={open ? X : Menu}
          aria-expanded={open}
          className="md:hidden"
          onClick={() => setOpen(!open)}
        />
      </div>
      <nav
        aria-label={t("nav")}
        onKeyDown={({ key }) => key === "Escape" && fold()}
        className={twMerge(
          "-m-1 mt-1 min-h-0 flex-1 flex-col gap-0.5 overflow-y-auto p-1 md:flex",
          open ? "flex" : "hidden",
        )}
      >
        {views.map(({ path, label, icon: Icon }) => (
          <a
            key={path}
            href={`#/${path}`}
            aria-current={path === shown.path ? "page" : undefined}
            className={buttonClass({ variant: "ghost", className: entry })}
            onClick={fold}
          >
            <Icon /> {t(label)}
          </a>
        ))}
        <p className="mt-auto shrink-0 truncate px-2.5 pt-3 text-xs text-muted-foreground">{name}</p>
        <Button variant="ghost" icon={LogOut} className={entry} busy={leaving.busy} onClick={() => leaving.run(logOut)}>
          {t("logout")}
        </Button>
        <Alert>{leaving.error}</Alert>
      </nav>
    </header>
  );
}
