import { request, SLOW_MS } from "./api";

const KEEP_MS = 60_000;

/** Saves a route's reply under the name that the hub gives it. A plain link could not carry the token. */
export async function download(method: string, path: string): Promise<void> {
  const response = await request(method, path, { timeoutMs: SLOW_MS });
  const [, encoded, plain = ""] =
    /filename(?:\*=utf-8''([^;]+)|="?([^";]+))/i.exec(response.headers.get("Content-Disposition") ?? "") ?? [];
  const link = document.createElement("a");
  link.download = encoded ? decodeURIComponent(encoded) : plain;
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(URL.revokeObjectURL, KEEP_MS, link.href);
}
