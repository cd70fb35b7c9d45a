// Which of the browser's frame ids belongs to which <iframe>. Chrome does not say, so each child frame finds its own
// place in its parent's list of frames. One in a shadow root is not in that list, and posts a secret word instead.
import { isFrame, queryAll } from "./dom";

const PATIENCE_MS = 300;

const ids = new WeakMap<object, number>();
const heard = new Map<string, object>();
let onHeard = (): void => {};

function hear(event: MessageEvent<{ errandFrame?: unknown } | null>): void {
  const word = event.data?.errandFrame;
  if (typeof word !== "string" || !event.source) return;
  if (heard.size < 1000) heard.set(word, event.source);
  onHeard();
}

export const listenForFrames = (): void => addEventListener("message", hear, true);

export async function meetFrames(children: { frameId: number; index: number; word: string }[]): Promise<void> {
  const windowOf = ({ index, word }: (typeof children)[number]) => (index >= 0 ? window[index] : heard.get(word));
  await new Promise<void>((resolve) => {
    onHeard = () => children.every(windowOf) && resolve();
    onHeard();
    setTimeout(resolve, PATIENCE_MS);
  });
  for (const child of children) {
    const source = windowOf(child);
    if (source) ids.set(source, child.frameId);
  }
  heard.clear();
}

export function frameIdOf(frame: HTMLIFrameElement): number | undefined {
  return frame.contentWindow ? ids.get(frame.contentWindow) : undefined;
}

export function frameElement(frameId: number): HTMLIFrameElement | undefined {
  return queryAll("iframe,frame")
    .filter(isFrame)
    .find((frame) => frameIdOf(frame) === frameId);
}

/** Where a frame's viewport lies in this one's, and how much it is scaled. */
export function viewportOf(frame: HTMLElement): { left: number; top: number; scale: number } {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = frame.offsetWidth > 0 ? box.width / frame.offsetWidth : 1;
  return {
    left: box.left + (frame.clientLeft + Number.parseFloat(style.paddingLeft)) * scale,
    top: box.top + (frame.clientTop + Number.parseFloat(style.paddingTop)) * scale,
    scale,
  };
}
