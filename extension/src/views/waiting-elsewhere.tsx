import { BellRing } from "lucide-react";
import { t } from "../i18n";
import { useComposing } from "../state/chat";
import { useHub } from "../state/hub";
import { showChat } from "./history";

/** Leads to a task that needs the user and is not on screen. */
export function WaitingElsewhere({ inChat }: { inChat: boolean }) {
  const shown = useComposing((composing) => inChat && composing.conversationId);
  const task = useHub((hub) =>
    hub.underWay.find(
      ({ status, conversation_id }) =>
        (status === "waiting_user" || status === "waiting_backend") && conversation_id !== shown,
    ),
  );
  if (!task) return null;
  return (
    <button
      type="button"
      onClick={() => showChat(task.conversation_id)}
      className="flex items-center gap-2.5 bg-accent px-3 py-2 text-left text-accent-foreground -outline-offset-2"
    >
      <BellRing />
      <span className="truncate">
        <span className="font-medium">{t("chat.elsewhere")}</span> {task.goal}
      </span>
    </button>
  );
}
