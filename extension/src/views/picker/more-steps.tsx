import { Dialog } from "../../components/dialog";
import { Alert } from "../../components/feedback";
import type { DraftedSteps } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useAction } from "../../lib/use-action";
import { discardRecording, endRecording, type LiveRecording } from "../../shared/recording";
import { deedsOf, draftSteps, type Surroundings } from "./deeds";
import { DialogButtons } from "./pointing";
import { RecordingBar, useRecording } from "./recording-bar";

/** Records steps for a workflow that is being edited. */
export function MoreSteps({ around, answer }: { around: Surroundings; answer: (steps?: DraftedSteps) => void }) {
  const recording = useRecording();
  const action = useAction();
  const draft = (done: LiveRecording) => draftSteps(done.startUrl, deedsOf(done), around);
  const discard = () => void discardRecording().then(answer);
  const taken = [...(around.taken ?? []), ...(around.params ?? []).map(({ name }) => name)];
  return (
    <Dialog title={t("flow.record.more")} onClose={discard}>
      {() => (
        <>
          {recording && <RecordingBar recording={recording} taken={taken} />}
          <form className="space-y-3" onSubmit={action.submit(() => endRecording(draft).then(answer))}>
            <Alert>{action.error}</Alert>
            <DialogButtons label={t("flow.record.insert")} busy={action.busy} onCancel={discard} />
          </form>
        </>
      )}
    </Dialog>
  );
}
