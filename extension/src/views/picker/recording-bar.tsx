import { Crosshair, ListChecks, Repeat, Undo2 } from "lucide-react";
import { useEffect, useState } from "react";
import { Button } from "../../components/button";
import { Badge } from "../../components/feedback";
import type { RecordedAction } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { changeRecording, type LiveRecording, storedRecording, tape, tapeReading } from "../../shared/recording";
import { Carried, ExampleRow } from "./carried";
import { askForLoop } from "./loop-form";
import { nameFrom } from "./names";
import { type Named, pointAtList, pointAtValue } from "./point";

export function useRecording(): LiveRecording | undefined {
  const [recording, setRecording] = useState<LiveRecording>();
  useEffect(() => {
    const read = () => void storedRecording().then(setRecording);
    read();
    chrome.storage.session.onChanged.addListener(read);
    return () => chrome.storage.session.onChanged.removeListener(read);
  }, []);
  return recording;
}

const tapeNamed = (named?: Named) => named && tape([named.deed], named.tabId);

/** What can be said while a recording goes on. */
export function RecordingBar({ recording, taken = [] }: { recording: LiveRecording; taken?: string[] }) {
  const deeds = recording.steps.map(({ step }) => step);
  const names = [...taken, ...deeds.flatMap(({ name }) => name ?? [])];
  const edge = deeds.findLastIndex((deed) => deed.do === "for" || deed.do === "end_for");
  const inLoop = deeds[edge]?.do === "for";
  const list = (inLoop ? deeds.slice(0, edge) : deeds.slice(edge + 1)).findLast(({ table }) => table);
  const captured = deeds.filter((deed) => deed.do === "capture").map(({ name = "", value = "" }) => ({ name, value }));
  const last = deeds.at(-1);

  async function beginLoop(over: RecordedAction) {
    const name = nameFrom(t("flow.stem.row"), "row", names);
    const loop = await askForLoop(over, name);
    if (loop) await tape([{ do: "for", name, value: loop.condition, before: over.before }]);
  }
  return (
    <>
      <p role="status">
        <Badge dot tone="error">
          {t("flow.record.count", { count: deeds.length })}
        </Badge>
      </p>
      {inLoop && list ? (
        <ExampleRow list={list} onEnd={() => tape([{ do: "end_for", before: list.before }])} />
      ) : (
        <p className="text-muted-foreground">{t("flow.record.hint")}</p>
      )}
      {list && !inLoop && (
        <Button
          variant="primary"
          icon={Repeat}
          className="h-auto min-h-9 w-full py-1.5 whitespace-normal"
          onClick={() => beginLoop(list)}
        >
          {t("pick.loop")}
        </Button>
      )}
      {captured.length > 0 && <Carried values={captured} />}
      <div className="flex flex-wrap gap-2">
        <Button size="small" icon={Crosshair} onClick={() => pointAtValue(names).then(tapeNamed)}>
          {t("pick.value")}
        </Button>
        <Button size="small" icon={ListChecks} onClick={() => pointAtList(names).then(tapeNamed)}>
          {t("pick.list")}
        </Button>
        <Button size="small" onClick={() => tapeReading("read")}>
          {t("step.read")}
        </Button>
        <Button size="small" onClick={() => tapeReading("extract")}>
          {t("step.extract")}
        </Button>
        {(last?.name || last?.do === "end_for") && (
          <Button size="small" variant="ghost" icon={Undo2} onClick={() => changeRecording(({ steps }) => steps.pop())}>
            {t("pick.undo")}
          </Button>
        )}
      </div>
    </>
  );
}
