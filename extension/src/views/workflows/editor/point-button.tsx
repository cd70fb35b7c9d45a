import { Crosshair } from "lucide-react";
import { Button } from "../../../components/button";
import { Alert } from "../../../components/feedback";
import { useAction } from "../../../lib/use-action";
import { canPick } from "../../picker/pick";

/** Has the user point at something in the tab in front. The admin page has no such tab. */
export function PointButton({ label, onPoint }: { label: string; onPoint: () => Promise<void> }) {
  const { error, run } = useAction();
  if (!canPick()) return null;
  return (
    <>
      <Button
        size="small"
        icon={Crosshair}
        className="h-auto min-h-8 w-full py-1 whitespace-normal"
        onClick={() => run(onPoint)}
      >
        {label}
      </Button>
      <Alert>{error}</Alert>
    </>
  );
}
