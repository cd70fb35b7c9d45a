import { Sparkles } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Button } from "../../components/button";
import { Empty, Loading } from "../../components/feedback";
import { Retry } from "../../components/retry";
import { type PlainKey, t } from "../../i18n";
import { openConversation, useChat, useComposing } from "../../state/chat";
import { hasEnded } from "../../state/rows";
import { useSelection } from "../../state/selection";
import { selectionGoals } from "../selection";
import { Composer, focusGoal } from "./composer";
import { TaskView } from "./task";

/** In the panel, tasks run in its own browser. Without `browserId`, the user chooses one. */
export function Chat(props: { browserId?: string; suggestions?: ReactNode; tour?: ReactNode; hint?: string }) {
  const { browserId, suggestions, tour, hint = t("chat.empty.hint") } = props;
  const conversationId = useComposing((composing) => composing.conversationId);
  const rows = useChat((chat) => chat.rows);
  const error = useChat((chat) => chat.error);
  const last = rows?.tasks.at(-1);
  const { selection } = useSelection();
  useShownMark(!conversationId || rows !== undefined);
  return (
    <>
      <h1 className="sr-only">{t("nav.chat")}</h1>
      <Scroller lastTaskId={last?.id}>
        {!conversationId && (
          <Welcome tour={tour} hint={hint}>
            {selection ? <Examples goals={selectionGoals} /> : suggestions}
          </Welcome>
        )}
        {conversationId && !rows && !error && <Loading />}
        {rows?.tasks.map((task) => (
          <TaskView key={task.id} task={task} rows={rows} last={task === last} />
        ))}
        <Retry error={error} onRetry={() => openConversation(conversationId)} />
      </Scroller>
      <Composer ownBrowserId={browserId} running={last && !hasEnded(last) ? last : undefined} />
    </>
  );
}

/** Marks the page's timeline once the chat has been drawn, which is where the benchmark of opening stops. */
function useShownMark(shown: boolean) {
  useEffect(() => {
    if (shown) requestAnimationFrame(() => setTimeout(() => performance.mark("chat-shown")));
  }, [shown]);
}

const examples = ["chat.example.summary", "chat.example.table", "chat.example.open"] as const;

/** Goals that one click puts into the composer. */
export function Examples({ goals = examples }: { goals?: readonly PlainKey[] }) {
  function suggest(goal: string) {
    useComposing.setState({ goal });
    focusGoal();
  }
  return goals.map((goal) => (
    <Button
      key={goal}
      className="h-auto min-h-9 w-full whitespace-normal py-1.5 font-normal"
      onClick={() => suggest(t(goal))}
    >
      {t(goal)}
    </Button>
  ));
}

function Welcome({ tour, hint, children }: { tour?: ReactNode; hint: string; children: ReactNode }) {
  if (tour) {
    return (
      <div className="space-y-6 pt-2">
        {tour}
        <div className="mx-auto flex max-w-sm flex-col gap-2 px-4 text-center">
          <h2 className="text-xs font-medium text-muted-foreground">{t("chat.empty")}</h2>
          {children}
        </div>
      </div>
    );
  }
  return (
    <div className="pt-[6vh]">
      <Empty icon={Sparkles} title={t("chat.empty")} hint={hint}>
        {children}
      </Empty>
    </div>
  );
}

const NEAR_END_PX = 40;

/** Follows a task as it grows, until the user scrolls up or opens something to read it. */
function Scroller({ lastTaskId, children }: { lastTaskId?: string; children: ReactNode }) {
  const pane = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = pane.current;
    if (!element?.firstElementChild || !lastTaskId) return;
    let following = true;
    let top = element.scrollTop;
    const listening = new AbortController();
    const onScroll = () => {
      const nearEnd = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END_PX;
      following = nearEnd || (following && element.scrollTop >= top);
      top = element.scrollTop;
    };
    const onClick = ({ target }: MouseEvent) => {
      if (target instanceof Element && target.closest("summary"))
        following = element.scrollHeight <= element.clientHeight;
    };
    element.addEventListener("scroll", onScroll, listening);
    element.addEventListener("click", onClick, listening);
    const observer = new ResizeObserver(() => following && element.scrollTo({ top: element.scrollHeight }));
    observer.observe(element.firstElementChild);
    observer.observe(element);
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, [lastTaskId]);
  return (
    <div ref={pane} className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto max-w-3xl space-y-6 p-3 md:p-6">{children}</div>
    </div>
  );
}
