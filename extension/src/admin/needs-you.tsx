import { Retry } from "../components/retry";
import { useHub } from "../state/hub";
import { Outage } from "../views/backends/outage";
import { PendingApproval, usePendingApprovals } from "../views/under-way";

/** What tasks wait for the user to do: each approval, and each backend that is away. */
export function NeedsYou() {
  const approvals = usePendingApprovals();
  const waiting = useHub((hub) => hub.underWay).filter(({ status }) => status === "waiting_backend");
  const byBackend = new Map(waiting.map((task) => [task.backend_id, task]));
  return (
    <>
      <Retry error={approvals.error} onRetry={approvals.reload} />
      {approvals.reply?.items.map(
        // The shell shows those of direct calls, above every view.
        (approval) => approval.task_id && <PendingApproval key={approval.id} approval={approval} />,
      )}
      {[...byBackend].map(([id, task]) => (
        <Outage key={id} task={task} />
      ))}
    </>
  );
}
