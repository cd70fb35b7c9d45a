// The page script. The worker injects it into a frame on first need; it runs apart from the page's own scripts.

import { PICKER_PORT } from "../shared/picking";
import { Refusal } from "../shared/refusal";
import { listenForPresses } from "./act/presses";
import { api, type PageCall, type PageReply } from "./api";
import { renewLease } from "./dom/activity";
import { listenForFrames } from "./dom/frames";
import { doc } from "./dom/handles";
import { servePicker } from "./picker/picker";
import { watchPasswords } from "./read/secrets";
import { recall } from "./windowed/recall";

declare global {
  var errandInjected: boolean | undefined;
}

async function answer({ method, args }: PageCall): Promise<PageReply> {
  try {
    renewLease();
    listenForFrames(); // again each time, since document.open() drops the window's listeners
    await recall(method, args[0]);
    return { doc, value: await (api[method] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    const { fault, message, was, problem } =
      error instanceof Refusal ? error : new Refusal("other", `The page could not be worked: ${String(error)}`);
    return { doc, refusal: { fault, message, was, problem } };
  }
}

if (!globalThis.errandInjected) {
  globalThis.errandInjected = true;
  watchPasswords();
  listenForPresses();
  chrome.runtime.onMessage.addListener((call: PageCall, _sender, reply: (reply: PageReply) => void) => {
    void answer(call).then(reply);
    return true;
  });
  chrome.runtime.onConnect.addListener((port) => {
    if (port.name === PICKER_PORT) return servePicker(port);
    port.onMessage.addListener(async ({ id, call }: { id: number; call: PageCall }) => {
      const reply = await answer(call);
      try {
        port.postMessage({ id, reply });
      } catch {
        // the worker has ended meanwhile
      }
    });
  });
}
