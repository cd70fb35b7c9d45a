import { MessageSquare, SearchX } from "lucide-react";
import { Button } from "../components/button";
import { Alert, Badge, Empty } from "../components/feedback";
import { Input } from "../components/field";
import { Page } from "../components/layout";
import { Paging } from "../components/paging";
import type { ListedConversation, MemoryStatus } from "../gen/api/types.gen";
import { t } from "../i18n";
import { formatTime } from "../lib/format";
import { go } from "../lib/route";
import { useSettled } from "../lib/use-settled";
import { openConversation } from "../state/chat";
import { useConversations } from "../state/conversations";
import { useHub } from "../state/hub";
import { useKept } from "../state/kept";
import { useMemoryPath } from "../state/memory";
import { ConversationMenu } from "./conversation-menu";

/** Without an id, shows a new chat. */
export function showChat(conversationId?: string): void {
  void openConversation(conversationId);
  go("chat");
}

export function History() {
  const [typed, setTyped] = useKept("history search", "");
  const query = useSettled(typed).trim();
  const pages = useConversations(query);
  return (
    <Page title={t("nav.history")}>
      <search>
        <Input
          type="search"
          aria-label={t("history.search")}
          placeholder={t("history.search")}
          maxLength={200}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </search>
      {query && <IndexNotice key={query} />}
      {pages.items?.length === 0 &&
        !pages.busy &&
        (query ? (
          <Empty icon={SearchX} title={t("history.noMatch")} hint={t("history.noMatch.hint")} />
        ) : (
          <Empty icon={MessageSquare} title={t("history.empty")} hint={t("history.empty.hint")}>
            <Button onClick={() => showChat()}>{t("history.start")}</Button>
          </Empty>
        ))}
      <ul className="divide-y rounded-xl border bg-card empty:hidden">
        {pages.items?.map((conversation) => (
          <Entry key={conversation.id} conversation={conversation} />
        ))}
      </ul>
      <Paging pages={pages} />
    </Page>
  );
}

function IndexNotice() {
  const { value: status } = useMemoryPath<MemoryStatus>("/memory/status");
  return <Alert tone="accent">{status?.indexing_history && t("history.indexing")}</Alert>;
}

function Entry({ conversation: { id, title, excerpt, updated_at } }: { conversation: ListedConversation }) {
  const status = useHub((hub) => hub.underWay.find(({ conversation_id }) => conversation_id === id)?.status);
  return (
    <li className="flex items-center gap-1 p-1">
      <button
        type="button"
        onClick={() => showChat(id)}
        className="min-w-0 flex-1 rounded-lg px-2 py-1.5 text-left -outline-offset-2 hover:bg-muted"
      >
        <span className="line-clamp-2 font-medium">{title}</span>
        {excerpt && <span className="line-clamp-2 text-[13px] text-muted-foreground">{excerpt}</span>}
        <span className="mt-0.5 flex items-center gap-2 text-xs text-muted-foreground">
          <time dateTime={updated_at}>{formatTime(updated_at)}</time>
          {status && <Badge tone="accent">{t(`status.${status}`)}</Badge>}
        </span>
      </button>
      <ConversationMenu id={id} title={title} />
    </li>
  );
}
