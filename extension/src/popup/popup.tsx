// The toolbar popup: the connection, what waits for the user, what runs, and the way to the panel.
import { PanelRight } from "lucide-react";
import { useEffect, useState } from "react";
import { Button, buttonClass } from "../components/button";
import { Alert, Loading } from "../components/feedback";
import { Card, Logo } from "../components/layout";
import { Retry } from "../components/retry";
import { type PlainKey, t } from "../i18n";
import { useLink, useLinkState, usePairedHub } from "../panel/link";
import { LinkBadge } from "../panel/link-badge";
import { type Handover, OPEN_COMMAND, showPanel } from "../shared/handover";
import type { LinkState } from "../shared/pairing";
import { refresh, useHub } from "../state/hub";
import { useSchedules } from "../state/schedules";
import { AdminLink } from "../views/admin-link";
import { failureText } from "../views/hub-words";
import { PendingApproval, TasksUnderWay, usePendingApprovals } from "../views/under-way";

const troubles: Partial<Record<LinkState, PlainKey>> = {
  unpaired: "popup.unpaired",
  revoked: "popup.revoked",
  offline: "hub.reconnecting",
  replaced: "link.replaced.help",
  incompatible: "link.incompatible.help",
};

export function Popup({ windowId }: { windowId: number }) {
  const { status } = useLink();
  const browserId = usePairedHub()?.browserId;
  const lost = useHub((hub) => hub.stream === "lost");
  const name = useHub((hub) => hub.browsers?.find(({ id }) => id === browserId)?.name);
  const shortcut = useShortcut();
  const state = useLinkState();
  const trouble = troubles[state];
  const open = (handover?: Handover) => showPanel(windowId, handover).then(() => window.close());

  // Chrome makes a popup as large as its content, up to 600 px high.
  return (
    <div className="flex max-h-[600px] w-[360px] flex-col">
      <header className="flex items-center gap-2 border-b bg-card px-3 py-2.5">
        <Logo className="size-7" />
        <h1 className="text-base font-semibold tracking-tight">Errand</h1>
        <span className="min-w-0 flex-1 truncate text-right text-xs text-muted-foreground">
          {name ?? status?.browserName}
        </span>
        <span role="status" className="flex">
          <LinkBadge state={state} />
        </span>
      </header>
      <main className="relative min-h-0 space-y-3 overflow-y-auto p-3">
        <Alert tone={state === "unpaired" ? "neutral" : "warning"}>{trouble && t(trouble)}</Alert>
        {browserId && !lost && <Goings browserId={browserId} onOpen={open} />}
      </main>
      <footer className="flex gap-2 px-3 pb-3">
        <Button variant="primary" icon={PanelRight} className="flex-1" autoFocus onClick={() => open()}>
          {t("popup.open")}
          {shortcut && (
            <kbd aria-hidden className="font-sans text-xs font-normal">
              {shortcut}
            </kbd>
          )}
        </Button>
        {browserId && (
          <AdminLink to="" className={buttonClass({ className: "px-2.5" })}>
            {t("popup.admin")}
          </AdminLink>
        )}
      </footer>
    </div>
  );
}

/** The keys as Chrome has bound them, which the user may have changed. */
function useShortcut(): string | undefined {
  const [shortcut, setShortcut] = useState<string>();
  useEffect(() => {
    void chrome.commands.getAll().then((all) => setShortcut(all.find(({ name }) => name === OPEN_COMMAND)?.shortcut));
  }, []);
  return shortcut;
}

/** All that the count on the icon stands for is here: approvals, tasks that wait, and the news of schedules. */
function Goings({ browserId, onOpen }: { browserId: string; onOpen: (handover: Handover) => void }) {
  const approvals = usePendingApprovals();
  const error = useHub((hub) => hub.error);
  const news = useSchedules((state) => state.schedules)?.filter(({ news }) => news);
  if (!approvals.reply && !approvals.error) return <Loading />;
  return (
    <>
      <Retry error={approvals.error ?? error} onRetry={() => refresh().then(approvals.reload)} />
      {approvals.reply?.items.map((approval) => (
        <PendingApproval key={approval.id} approval={approval} />
      ))}
      {news?.map(({ id, name, news }) => (
        <button
          key={id}
          type="button"
          onClick={() => onOpen({ route: `schedules/${id}` })}
          className="block w-full truncate rounded-lg bg-accent px-3 py-2 text-left text-accent-foreground"
        >
          <span className="font-medium">{name}:</span> {failureText(news?.wording, news?.message)}
        </button>
      ))}
      <Card aria-label={t("underWay")} className="p-3">
        <TasksUnderWay ownBrowserId={browserId} onOpen={(task) => onOpen({ conversationId: task.conversation_id })} />
      </Card>
    </>
  );
}
