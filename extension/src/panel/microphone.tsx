import { useEffect, useState } from "react";
import { Alert } from "../components/feedback";
import { Doorway } from "../components/layout";
import { t } from "../i18n";

/** Opens in a tab, where Chrome can ask whether the extension may use the microphone. */
export function Microphone() {
  const [outcome, setOutcome] = useState<"microphone.allowed" | "microphone.refused" | "dictate.audio-capture">();
  useEffect(() => {
    navigator.mediaDevices.getUserMedia({ audio: true }).then(
      (stream) => {
        for (const track of stream.getTracks()) track.stop();
        setOutcome("microphone.allowed");
      },
      ({ name }: DOMException) =>
        setOutcome(name === "NotAllowedError" ? "microphone.refused" : "dictate.audio-capture"),
    );
  }, []);
  return (
    <Doorway title={t("microphone.title")} intro={t("microphone.intro")}>
      <Alert tone={outcome === "microphone.allowed" ? "success" : "warning"}>{outcome && t(outcome)}</Alert>
    </Doorway>
  );
}
