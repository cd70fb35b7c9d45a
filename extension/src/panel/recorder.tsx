import { CircleDot } from "lucide-react";
import { Button } from "../components/button";
import { Alert } from "../components/feedback";
import { TextField } from "../components/field";
import { Card } from "../components/layout";
import type { Recording, Workflow } from "../gen/api/types.gen";
import { t } from "../i18n";
import { api } from "../lib/api";
import { go } from "../lib/route";
import { useAction } from "../lib/use-action";
import { beginRecording, discardRecording, endRecording, type LiveRecording } from "../shared/recording";
import { hostOf } from "../shared/site";
import { useKept } from "../state/kept";
import { deedsOf } from "../views/picker/deeds";
import { RecordingBar, useRecording } from "../views/picker/recording-bar";
import { Workflows } from "../views/workflows/workflows";
import { useLink } from "./link";

export function OwnWorkflows() {
  return <Workflows browserId={useLink((link) => link.pairing?.browserId)} recorder={<Recorder />} />;
}

function Recorder() {
  const recording = useRecording();
  const [name, setName] = useKept("recording name", "");
  const action = useAction();

  async function begin() {
    if (!(await beginRecording())) throw new Error(t("flow.record.noPage"));
  }
  async function save(done: LiveRecording) {
    const body: Recording = {
      name: name.trim() || hostOf(done.startUrl),
      start_url: done.startUrl,
      deeds: deedsOf(done),
    };
    go(`workflows/${(await api<Workflow>("POST", "/workflows/recordings", { body })).id}`);
    setName(undefined);
  }

  if (!recording) {
    return (
      <>
        <Button className="w-full" icon={CircleDot} busy={action.busy} onClick={() => action.run(begin)}>
          {t("flow.record")}
        </Button>
        <Alert>{action.error}</Alert>
      </>
    );
  }
  return (
    <Card className="border-destructive">
      <RecordingBar recording={recording} />
      <form className="space-y-3" onSubmit={action.submit(() => endRecording(save))}>
        <TextField
          label={t("name")}
          maxLength={120}
          placeholder={hostOf(recording.startUrl)}
          value={name}
          onValue={setName}
        />
        <Alert>{action.error}</Alert>
        <div className="flex justify-end gap-2">
          <Button onClick={() => action.run(discardRecording)}>{t("flow.record.discard")}</Button>
          <Button type="submit" variant="primary" busy={action.busy}>
            {t("flow.record.save")}
          </Button>
        </div>
      </form>
    </Card>
  );
}
