// Speaking a goal. The words go into the composer, and nothing is sent until the user sends it.
import { Mic } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Button, IconButton } from "../../components/button";
import { Dialog } from "../../components/dialog";
import { Alert } from "../../components/feedback";
import { language, t, tryText } from "../../i18n";
import { canListen, listen, listensLocally } from "../../lib/speech";
import { useComposing } from "../../state/chat";
import { usePreferences } from "../../state/preferences";

export function useDictation() {
  const [state, setState] = useState<{ listening?: boolean; asking?: boolean; fault?: string }>({});
  const hangUp = useRef<() => void>(undefined);
  useEffect(() => () => hangUp.current?.(), []);

  function stop() {
    hangUp.current?.();
    hangUp.current = undefined;
    setState({});
  }

  async function start() {
    const locally = await listensLocally(language.tag);
    if (!locally && !usePreferences.getState().remoteSpeech) return setState({ asking: true });
    const typed = useComposing.getState().goal.trimEnd();
    hangUp.current?.();
    hangUp.current = listen({
      tag: language.tag,
      locally,
      onHeard: (text) => useComposing.setState({ goal: `${typed} ${text}`.trimStart() }),
      onEnd: (fault) => setState({ fault }),
    });
    setState({ listening: true });
  }

  return { ...state, start, stop };
}

type Dictation = ReturnType<typeof useDictation>;

export function DictateButton({ dictation: { listening = false, start, stop } }: { dictation: Dictation }) {
  if (!canListen()) return null;
  return (
    <IconButton
      label={t("dictate")}
      icon={Mic}
      aria-pressed={listening}
      className="rounded-full aria-pressed:bg-destructive aria-pressed:text-background aria-pressed:*:motion-safe:animate-pulse"
      onClick={listening ? stop : start}
    />
  );
}

/** What dictation has to ask, or to say. */
export function DictationNotices({ dictation: { asking, fault, start, stop } }: { dictation: Dictation }) {
  function agree() {
    usePreferences.setState({ remoteSpeech: true });
    void start();
  }
  // A side panel cannot show Chrome's question about the microphone, but a tab of the same extension can.
  const needsTab = fault === "not-allowed" && location.protocol === "chrome-extension:";
  return (
    <>
      {fault && fault !== "aborted" && (
        <Alert tone="warning">
          {tryText(`dictate.${fault}`) ?? t("dictate.failed")}{" "}
          {needsTab && (
            <a href="#/microphone" target="_blank" rel="noreferrer" className="link">
              {t("microphone.title")}
            </a>
          )}
        </Alert>
      )}
      {asking && (
        <Dialog title={t("dictate.remote.title")} onClose={stop}>
          {(close) => (
            <>
              <p className="text-muted-foreground">{t("dictate.remote.hint")}</p>
              <div className="flex justify-end gap-2">
                <Button onClick={close}>{t("cancel")}</Button>
                <Button variant="primary" onClick={agree}>
                  {t("dictate.remote.agree")}
                </Button>
              </div>
            </>
          )}
        </Dialog>
      )}
    </>
  );
}
