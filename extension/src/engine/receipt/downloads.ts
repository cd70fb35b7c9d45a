// Enters in the ledgers the files that actions download.
import { baseName, parseUrl, withoutQuery } from "../../shared/address";
import { tidy } from "../../shared/markup";
import { allLedgers, isLive, save, whenLoaded } from "./ledger";

const nameOf = (path: string): string => tidy(baseName(path));

/** Chrome does not say which tab a download is from. It goes to the action that asked for its address, else to the latest on its site. */
function noteCreated({ id, url, referrer, filename }: chrome.downloads.DownloadItem): void {
  const live = allLedgers().filter((ledger) => isLive(ledger));
  const origins = [url, referrer].flatMap((address) => parseUrl(address)?.origin ?? []);
  const ledger =
    live.findLast(({ sent }) => sent.some((request) => request.url === withoutQuery(url))) ??
    live.findLast(({ origin = "" }) => origins.includes(origin) || url.startsWith("data:"));
  if (!ledger) return;
  ledger.downloads = { ...ledger.downloads, [id]: nameOf(filename) };
  save(ledger);
}

function noteChanged({ id, filename, error }: chrome.downloads.DownloadDelta): void {
  const ledger = allLedgers().findLast(({ downloads }) => downloads?.[id] !== undefined);
  if (!ledger?.downloads || (!filename && !error)) return;
  if (error?.current) delete ledger.downloads[id];
  else if (filename?.current) ledger.downloads[id] = nameOf(filename.current);
  save(ledger);
}

export function hearDownloads(): void {
  chrome.downloads.onCreated.addListener(whenLoaded(noteCreated));
  chrome.downloads.onChanged.addListener(whenLoaded(noteChanged));
}
