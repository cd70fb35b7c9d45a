import { Workflow as WorkflowIcon } from "lucide-react";
import { buttonClass } from "../components/button";
import type { Workflow } from "../gen/api/types.gen";
import { captureHost } from "../shared/sites";
import { useLive } from "../state/live";
import { workflowsChanged } from "../views/workflows/data";

const OFFERED = 3;

/** The kept workflows that start on the site in front. */
export function SiteWorkflows({ host }: { host: string }) {
  const { reply } = useLive<{ items: Workflow[] }>("/workflows?kind=kept&limit=500", workflowsChanged);
  const here = reply?.items.filter(({ start_url }) => captureHost(start_url) === host).slice(0, OFFERED);
  return here?.map(({ id, name }) => (
    <a key={id} href={`#/workflows/${id}`} className={buttonClass({ className: "w-full font-normal" })}>
      <WorkflowIcon /> <span className="truncate">{name}</span>
    </a>
  ));
}
