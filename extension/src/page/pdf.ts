// A script of its own, since the PDF library is large: the worker injects it only into a tab that shows a PDF.
import { extractText, getDocumentProxy } from "unpdf";
import { tidy } from "../shared/markup";

declare global {
  var errandPdfLines: Promise<string[]> | undefined;
}

const MAX_BYTES = 50 << 20;
const FETCH_MS = 20_000;

async function pdfLines(): Promise<string[]> {
  const reply = await fetch(location.href, { cache: "force-cache", signal: AbortSignal.timeout(FETCH_MS) });
  if (!reply.ok) throw new Error(`the server answered ${reply.status}`);
  const declared = Number(reply.headers.get("Content-Length"));
  const data = declared > MAX_BYTES ? undefined : await reply.arrayBuffer();
  if (!data || data.byteLength > MAX_BYTES) throw new Error("it is larger than 50 MiB");
  const { text: pages } = await extractText(await getDocumentProxy(new Uint8Array(data)));
  if (pages.every((page) => !page.trim())) return ["This PDF holds only pictures, with no text to read."];
  return pages.flatMap((page, i) => [`# Page ${i + 1}`, ...page.split("\n").map(tidy).filter(Boolean)]);
}

globalThis.errandPdfLines ??= pdfLines().catch((error: Error) => [
  `This PDF could not be read: ${tidy(error.message)}`,
]);
