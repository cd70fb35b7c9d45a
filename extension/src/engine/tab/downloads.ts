// Hands the hub the files that a session downloaded, for a schedule that saves them.

import type { Download, Result } from "../../gen/link/types.gen";
import { baseName, parseUrl } from "../../shared/address";
import { quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { ignore, sleep } from "../time";
import { tabInfo } from "./holding";
import { watchedTab } from "./tab";

const MAX_BYTES = 25 * 2 ** 20;
const FINISH_MS = 35_000;
const POLL_MS = 50;

type Item = chrome.downloads.DownloadItem;

/** A download is put down to a tab by its timing alone. One that another site began may be the user's own. */
export async function noteOwnDownload(run: Run, { id, referrer, url }: Item): Promise<void> {
  const source = referrer || (url.startsWith("blob:") ? url : "");
  if (source && parseUrl(source)?.origin !== parseUrl((await tabInfo(run.session.tabId))?.url)?.origin) return;
  run.session.downloads = [...(run.session.downloads ?? []), id];
}

/** The download once it has ended, or as it is when the time is up. */
export async function awaitDownload(run: Run, id: number, ms: number): Promise<Item | undefined> {
  const end = Date.now() + run.allow(ms);
  for (;;) {
    const [item] = await chrome.downloads.search({ id });
    if (item?.state !== "in_progress" || Date.now() >= end) return item;
    await sleep(POLL_MS, run.signal);
  }
}

/** From the disk, since asking the site again might repeat what the download did, or give something else. */
async function contentOf({ filename }: Item): Promise<string | undefined> {
  const address = new URL("file:///");
  address.pathname = filename.replaceAll("%", "%25");
  const blob = await (await fetch(address).catch(ignore))?.blob();
  if (!blob) return undefined;
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  await new Promise((loaded) => reader.addEventListener("loadend", loaded));
  return typeof reader.result === "string" ? reader.result.replace(/^[^,]*,?/, "") : undefined;
}

export async function download(run: Run, { number }: Download): Promise<Result> {
  for (const id of watchedTab(run.session.tabId)?.downloads.splice(0) ?? []) {
    for (const item of await chrome.downloads.search({ id })) await noteOwnDownload(run, item);
  }
  const ids = run.session.downloads ?? [];
  const id = ids[number - 1];
  if (id === undefined) return { ok: true, text: "", parts: ids.length };
  const item = await awaitDownload(run, id, FINISH_MS);
  const name = baseName(item?.filename ?? "") || "download";
  if (item?.state !== "complete") throw new Refusal("other", `The download of ${quote(name)} did not finish.`);
  if (item.fileSize > MAX_BYTES) throw new Refusal("other", `${quote(name)} is over 25 MiB, and stays in the browser.`);
  const data = await contentOf(item);
  if (data === undefined) {
    const cure = 'Switch on "Allow access to file URLs" on the extension\'s page in the browser.';
    throw new Refusal("restricted", `${quote(name)} could not be read. ${cure}`);
  }
  return { ok: true, text: `Kept ${quote(name)}.`, file: { name, mime: item.mime, data } };
}
