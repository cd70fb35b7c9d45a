import { HistoryIcon, SquarePen } from "lucide-react";
import { buttonClass, IconButton } from "../components/button";
import { t } from "../i18n";
import type { LinkState } from "../shared/pairing";
import { useChat } from "../state/chat";
import { focusGoal } from "../views/chat/composer";
import { ConversationMenu } from "../views/conversation-menu";
import { showChat } from "../views/history";
import type { View } from "../views/view";
import { LinkBadge } from "./link-badge";

function newChat() {
  showChat();
  focusGoal();
}

export function Header({ tabs, path, state }: { tabs: View[]; path: string; state: LinkState }) {
  const id = useChat((chat) => chat.rows?.id);
  const title = useChat((chat) => (path === "chat" ? chat.title : undefined));
  const quiet = state === "online" && title;
  return (
    <header className="border-b bg-card">
      <div className="flex items-center gap-0.5 pt-1.5 pr-1.5 pl-3">
        <div role="status" className="flex shrink-0" title={t(`link.${state}`)}>
          {quiet ? (
            <span className="size-2 rounded-full bg-success">
              <span className="sr-only">{t("link.online")}</span>
            </span>
          ) : (
            <LinkBadge state={state} />
          )}
        </div>
        <p className="min-w-0 flex-1 truncate px-1.5 font-medium">{title}</p>
        {id && title && <ConversationMenu key={id} id={id} title={title} />}
        <a
          href="#/history"
          title={t("nav.history")}
          aria-label={t("nav.history")}
          aria-current={path === "history" ? "page" : undefined}
          className={buttonClass({
            variant: "ghost",
            size: "icon",
            className: "aria-[current]:bg-accent aria-[current]:text-accent-foreground",
          })}
        >
          <HistoryIcon />
        </a>
        <IconButton label={t("chat.new")} icon={SquarePen} onClick={newChat} />
      </div>
      <nav aria-label={t("nav")} className="-mb-px flex px-1">
        {tabs.map(({ path: to, label, icon: Icon }) => (
          <a
            key={to}
            href={`#/${to}`}
            title={t(label)}
            aria-current={to === path ? "page" : undefined}
            className="flex min-w-0 flex-auto flex-col items-center justify-center gap-x-1.5 gap-y-0.5 rounded-t-lg border-b-2 border-transparent px-0.5 pt-1.5 pb-1 text-[11px] text-muted-foreground -outline-offset-2 transition-colors hover:text-foreground aria-[current]:border-primary aria-[current]:text-accent-foreground sm:flex-row sm:py-2 sm:text-[13px]"
          >
            <Icon />
            <span className="max-w-full truncate">{t(label)}</span>
          </a>
        ))}
      </nav>
    </header>
  );
}
