import { MessageSquare } from "lucide-react";
import { Badge, Empty } from "../components/feedback";
import { Card, Page } from "../components/layout";
import { Paging } from "../components/paging";
import type { Conversation } from "../gen/api/types.gen";
import { t } from "../i18n";
import { formatTime } from "../lib/format";
import { go } from "../lib/route";
import { usePages } from "../lib/use-pages";
import { openConversation } from "../state/chat";
import { useHub } from "../state/hub";

const cursorOf = (conversation: Conversation) => conversation.last_task_id;

/** Without an id, shows a new chat. */
export function showChat(conversationId?: string): void {
  void openConversation(conversationId);
  go("chat");
}

export function History() {
  const pages = usePages("/conversations", cursorOf);
  const underWay = useHub((hub) => hub.underWay);
  return (
    <Page title={t("nav.history")}>
      {pages.items?.length === 0 && (
        <Empty icon={MessageSquare} title={t("history.empty")} hint={t("history.empty.hint")} />
      )}
      <Card className="space-y-0 divide-y overflow-hidden p-0 empty:hidden">
        {pages.items?.map(({ id, title, updated_at }) => {
          const task = underWay.find(({ conversation_id }) => conversation_id === id);
          return (
            <button
              key={id}
              type="button"
              onClick={() => showChat(id)}
              className="block w-full px-3 py-2.5 text-left -outline-offset-2 hover:bg-muted"
            >
              <span className="line-clamp-2 font-medium">{title}</span>
              <span className="mt-0.5 flex items-center gap-2 text-xs text-muted-foreground">
                <time dateTime={updated_at}>{formatTime(updated_at)}</time>
                {task && <Badge tone="accent">{t(`status.${task.status}`)}</Badge>}
              </span>
            </button>
          );
        })}
      </Card>
      <Paging pages={pages} />
    </Page>
  );
}
