// Calls to the hub: with the login cookie on the admin page, and with the browser's token in the panel.
import type { ErrorModel } from "../gen/api/types.gen";
import { language, speaksEnglish, t, tryText } from "../i18n";
import { translate } from "../i18n/failure";

export interface Hub {
  /** Empty for the page's own origin. */
  url: string;
  token?: string;
  onUnauthorized?: () => void;
}

interface CallOptions {
  body?: object;
  timeoutMs?: number;
  /** Takes the place of the time-out. */
  signal?: AbortSignal;
}

const TIMEOUT_MS = 30_000;
/** For a large file, or a model that has to be loaded first. */
export const SLOW_MS = 600_000;

let hub: Hub = { url: "" };

export function setHub(next: Hub): void {
  hub = next;
}

export class ApiError extends Error {
  /** The status is 0 when the hub did not answer. */
  constructor(
    message: string,
    readonly status: number,
    /** The number of the workflow's step that was refused. */
    readonly step?: string,
    /** Those of the workbook that was refused. */
    readonly sheets?: string[],
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

/** Resolves only with a successful response. A Blob is sent as it is, and any other body as JSON. */
export async function request(method: string, path: string, options: CallOptions = {}): Promise<Response> {
  const { url, token, onUnauthorized } = hub;
  const { body, timeoutMs = TIMEOUT_MS, signal = AbortSignal.timeout(timeoutMs) } = options;
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (body) headers.set("Content-Type", body instanceof Blob ? "application/octet-stream" : "application/json");
  const response = await fetch(`${url}/api/v1${path}`, {
    method,
    headers,
    signal,
    body: body instanceof Blob ? body : JSON.stringify(body),
    credentials: token ? "omit" : "same-origin",
    redirect: "error",
  }).catch(() => {
    throw new ApiError(t("hub.unreachable"), 0);
  });
  if (response.ok) return response;
  // A link that is refused says nothing of the login.
  if (response.status === 401 && !path.startsWith("/setup")) onUnauthorized?.();
  const problem: ErrorModel = await response.json().catch(() => ({}));
  const step = problem.errors?.find(({ location }) => location === "step")?.value;
  const sheets = problem.errors?.find(({ location }) => location === "table")?.value;
  throw new ApiError(
    complaintOf(problem, response),
    response.status,
    typeof step === "string" ? step : undefined,
    Array.isArray(sheets) ? sheets : undefined,
  );
}

/** Never the validator's `errors`, which are for whoever writes a program. */
function complaintOf({ failure, detail }: ErrorModel, { status }: Response): string {
  if (status === 429) return t("hub.slowDown");
  const worded = failure && translate(failure, language);
  if (worded) return worded;
  const english = failure?.message ?? detail;
  if (english && speaksEnglish) return english;
  const kind = tryText(`refusal.${status}`) ?? t("hub.status", { status });
  return english ? `${kind} ${t("hub.detail")} ${english}` : kind;
}

/** A socket takes no header, so the token goes as a subprotocol. */
export function openSocket(path: string): WebSocket {
  const { url, token } = hub;
  const address = `${(url || location.origin).replace(/^http/, "ws")}/api/v1${path}`;
  return new WebSocket(address, ["errand.events", ...(token ? [`errand.token.${token}`] : [])]);
}

export async function api<Reply = void>(method: string, path: string, options?: CallOptions): Promise<Reply> {
  const response = await request(method, path, options);
  return response.status === 204 ? (undefined as Reply) : response.json();
}

export async function list<Item>(path: string): Promise<Item[]> {
  return (await api<{ items: Item[] }>("GET", path)).items;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
