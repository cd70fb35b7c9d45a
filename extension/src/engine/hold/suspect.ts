// Picks out the requests that may pay or delete. It errs towards suspicion: the hub's gate has the last word.
import type { Protocol } from "devtools-protocol";
import type { Guard, Held, HeldField } from "../../gen/link/types.gen";

type Request = Pick<Protocol.Network.Request, "method" | "url" | "headers" | "postData" | "postDataEntries">;

export type Suspect = Pick<Held, "method" | "url" | "fields">;

const OVERRIDE_HEADER = /^x-(http-method(-override)?|method-override)$/i;
const OVERRIDE_FIELD = /^_(http_?)?method$/i;
/** A link that carries one of these does something, where one without it only shows a page about that. */
const TOKEN_FIELD = /csrf|xsrf|nonce|sesskey|sectok|authenticity|^_token$/i;
const PRIVATE_FIELD = /pass|pwd|secret/i;
const IDENTIFIER = /^[\da-f-]*\d[\da-f-]*$/;
const MUTATION = /^\s*mutation\b/;
const PART = /content-disposition: form-data; name="([^"]*)"\r\n\r\n(.*)/gi;
/** A longer value is somebody's text, and no order to the server. */
const ORDER_CHARS = 60;
const MUTATION_CHARS = 1000;
const BODY_CHARS = 1 << 20;
const MAX_FIELDS = 20;
const MAX_DEPTH = 3;

export function headerOf({ headers }: Pick<Request, "headers">, name: RegExp): string | undefined {
  return Object.entries(headers).find(([key]) => name.test(key))?.[1];
}

/** Without its files. */
export function bodyOf({ postData, postDataEntries = [] }: Request): string {
  const text = postData ?? postDataEntries.map(({ bytes = "" }) => atob(bytes.slice(0, BODY_CHARS))).join("");
  return text.slice(0, BODY_CHARS);
}

function membersOf(json: unknown, name = "", depth = 0): HeldField[] {
  if (typeof json !== "object" || json === null) return [{ name, value: String(json ?? "") }];
  if (depth === MAX_DEPTH) return [];
  return Object.entries(json).flatMap(([key, value]) => membersOf(value, Array.isArray(json) ? name : key, depth + 1));
}

const pairsIn = (query: string): HeldField[] =>
  [...new URLSearchParams(query)].map(([name, value]) => ({ name, value }));

function fieldsOf(request: Request): HeldField[] {
  const body = bodyOf(request);
  if (headerOf(request, /^content-type$/i)?.startsWith("multipart/"))
    return [...body.matchAll(PART)].map(([, name = "", value = ""]) => ({ name, value }));
  try {
    return membersOf(JSON.parse(body));
  } catch {
    return pairsIn(body);
  }
}

/** As the gate writes a name: folded words, with single spaces. */
function plain(text: string): string {
  const parted = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  const folded = parted.normalize("NFD").replace(/\p{Mn}/gu, "");
  return folded.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ");
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The field as the gate needs it, if its name or its value may be an order. */
function asOrder({ name, value }: HeldField, names: (text: string) => boolean): HeldField[] {
  if (PRIVATE_FIELD.test(name)) return [];
  const kept = value.slice(0, MUTATION.test(value) ? MUTATION_CHARS : ORDER_CHARS);
  const isOrder = kept === value || MUTATION.test(value);
  return names(name) || (isOrder && names(kept)) ? [{ name: name.slice(0, ORDER_CHARS), value: kept }] : [];
}

export function suspectOf(request: Request, { deletes, words }: Guard): Suspect | undefined {
  if (/^(HEAD|OPTIONS)$/.test(request.method) || !URL.canParse(request.url)) return undefined;
  const { pathname, search } = new URL(request.url);
  const query = pairsIn(search);
  const body = fieldsOf(request);
  const overrides = [...query, ...body].filter(({ name }) => OVERRIDE_FIELD.test(name)).map(({ value }) => value);
  const methods = [request.method, headerOf(request, OVERRIDE_HEADER) ?? "", ...overrides];
  const method = methods.some((one) => /^delete$/i.test(one.trim())) ? "DELETE" : request.method;
  if (method === "GET" && !query.some(({ name }) => TOKEN_FIELD.test(name))) return undefined;

  const pattern = words ? new RegExp(words) : undefined;
  const names = (text: string) => pattern?.test(plain(text)) === true;
  const path = pathname.split("/").filter((part) => !IDENTIFIER.test(part));
  const fields = body.flatMap((field) => asOrder(field, names)).slice(0, MAX_FIELDS);
  const named = names(unescaped(path.join("/"))) || query.some((field) => asOrder(field, names).length > 0);
  if (!(deletes && method === "DELETE") && !named && fields.length === 0) return undefined;
  return { method, url: request.url, fields };
}
