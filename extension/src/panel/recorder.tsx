import { CircleDot } from "lucide-react";
import { useEffect, useState } from "react";
import { Button } from "../components/button";
import { Alert, Badge } from "../components/feedback";
import { TextField } from "../components/field";
import { Card } from "../components/layout";
import type { Recording, Workflow } from "../gen/api/types.gen";
import { t } from "../i18n";
import { api } from "../lib/api";
import { go } from "../lib/route";
import { useAction } from "../lib/use-action";
import { beginRecording, endRecording, type LiveRecording, storedRecording, tapeReading } from "../shared/recording";
import { hostOf } from "../views/workflows/data";
import { Workflows } from "../views/workflows/workflows";
import { useLink } from "./link";

export function OwnWorkflows() {
  return <Workflows browserId={useLink((link) => link.pairing?.browserId)} recorder={<Recorder />} />;
}

function useRecording(): LiveRecording | undefined {
  const [recording, setRecording] = useState<LiveRecording>();
  useEffect(() => {
    const read = () => void storedRecording().then(setRecording);
    read();
    chrome.storage.session.onChanged.addListener(read);
    return () => chrome.storage.session.onChanged.removeListener(read);
  }, []);
  return recording;
}

type Deed = Recording["deeds"][number];

/** A click on plain text that brought nothing about was the user reading. A double click may have opened an editor. */
function didSomething({ do: verb, elements, shows, after }: Deed, index: number, all: Deed[]): boolean {
  const edited = verb === "double_click" && /^(fill|select)$/.test(all[index + 1]?.do ?? "");
  return !/^(double_)?click$/.test(verb) || elements?.[0]?.role !== "text" || Boolean(shows?.length || after) || edited;
}

function Recorder() {
  const recording = useRecording();
  const [name, setName] = useState("");
  const action = useAction();

  async function begin() {
    if (!(await beginRecording())) throw new Error(t("flow.record.noPage"));
  }
  async function save({ startUrl, steps }: LiveRecording) {
    const body: Recording = {
      name: name.trim() || hostOf(startUrl),
      start_url: startUrl,
      deeds: steps.map(({ step }) => step).filter(didSomething),
    };
    go(`workflows/${(await api<Workflow>("POST", "/workflows/recordings", { body })).id}`);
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
      <p role="status">
        <Badge dot tone="error">
          {t("flow.record.count", { count: recording.steps.length })}
        </Badge>
      </p>
      <p className="text-muted-foreground">{t("flow.record.hint")}</p>
      <div className="flex flex-wrap gap-2">
        <Button size="small" onClick={() => tapeReading("read")}>
          {t("step.read")}
        </Button>
        <Button size="small" onClick={() => tapeReading("extract")}>
          {t("step.extract")}
        </Button>
      </div>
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
          <Button onClick={() => action.run(() => endRecording(async () => {}))}>{t("flow.record.discard")}</Button>
          <Button type="submit" variant="primary" busy={action.busy}>
            {t("flow.record.save")}
          </Button>
        </div>
      </form>
    </Card>
  );
}
