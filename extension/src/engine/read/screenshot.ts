// Takes a picture of the tab, without the overlay.

import type { Image, Result } from "../../gen/link/types.gen";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { NoDebugger, send } from "../tab/debugger";
import { Frame } from "../tab/frame";
import { ignore } from "../time";
import { withLateChanges } from "./late-changes";
import { observe } from "./report";

const JPEG_QUALITY = 70;

async function capture(run: Run): Promise<string> {
  try {
    return (await send(run.tab, "Page.captureScreenshot", { format: "jpeg", quality: JPEG_QUALITY })).data;
  } catch (error) {
    if (!(error instanceof NoDebugger)) throw error;
    const { active, windowId } = await chrome.tabs.get(run.tab.id);
    const url =
      active &&
      (await chrome.tabs.captureVisibleTab(windowId, { format: "jpeg", quality: JPEG_QUALITY }).catch(ignore));
    if (!url) throw new Refusal("restricted", "No screenshot can be taken: the debugger is blocked in this tab.");
    return url.slice(url.indexOf(",") + 1);
  }
}

export async function screenshot(run: Run): Promise<Result> {
  const view = await observe(run).catch((error) => (error instanceof Refusal ? undefined : Promise.reject(error)));
  const veil = (hidden: boolean) =>
    Promise.allSettled((view?.frames ?? [new Frame(run.tab)]).map((frame) => frame.call("veil", hidden)));
  await veil(true);
  const data = await capture(run).finally(() => veil(false));
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]));
  const image: Image = { data, width: bitmap.width, height: bitmap.height };
  bitmap.close();
  const result = { ok: true, text: `Took a screenshot, ${image.width} by ${image.height} pixels.`, image };
  return view ? withLateChanges(run, view, result) : result;
}
