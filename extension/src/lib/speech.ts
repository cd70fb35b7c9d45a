// The browser's speech recognition, which TypeScript's own library does not describe.

interface Recognition {
  lang: string;
  continuous: boolean;
  interimResults: boolean;
  processLocally?: boolean;
  onresult?: (event: { results: ArrayLike<ArrayLike<{ transcript: string }>> }) => void;
  onerror?: (event: { error: string }) => void;
  onend?: () => void;
  start(): void;
  abort(): void;
}

interface Recogniser {
  new (): Recognition;
  available?(options: { langs: string[]; processLocally: boolean }): Promise<string>;
}

function recogniser(): Recogniser | undefined {
  const offered = globalThis as { SpeechRecognition?: Recogniser; webkitSpeechRecognition?: Recogniser };
  return offered.SpeechRecognition ?? offered.webkitSpeechRecognition;
}

export const canListen = (): boolean => isSecureContext && recogniser() !== undefined;

/** Whether the browser knows a language without sending the sound to its maker. */
export async function listensLocally(tag: string): Promise<boolean> {
  const asking = recogniser()?.available?.({ langs: [tag], processLocally: true });
  return (await asking?.catch(() => undefined)) === "available";
}

interface Listener {
  tag: string;
  locally: boolean;
  /** Gets all that has been said so far, whose last words may still change. */
  onHeard: (text: string) => void;
  /** The fault is one of the Web Speech API's, such as "not-allowed". */
  onEnd: (fault?: string) => void;
}

/** Returns the function that stops listening. Nothing is heard after it. */
export function listen({ tag, locally, onHeard, onEnd }: Listener): () => void {
  const Recognition = recogniser();
  if (!Recognition) throw new Error("This browser has no speech recognition.");
  const recognition = new Recognition();
  let fault: string | undefined;
  Object.assign(recognition, { lang: tag, continuous: true, interimResults: true, processLocally: locally });
  recognition.onresult = ({ results }) => onHeard(Array.from(results, (best) => best[0]?.transcript.trim()).join(" "));
  recognition.onerror = ({ error }) => {
    fault = error;
  };
  recognition.onend = () => onEnd(fault);
  recognition.start();
  return () => {
    Object.assign(recognition, { onresult: null, onend: null });
    recognition.abort();
  };
}
