// A scripted OpenAI-compatible model and a small shop, each on a loopback port of its own.
import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Serves a page for each path. A page tells the test of something by fetching `/hit?WORDS`. */
export async function servePages(pageAt: (path: string) => string | undefined) {
  const hits: string[] = [];
  const server = await serve((request, response) => {
    const [path = "", query = ""] = (request.url ?? "").split("?");
    if (path === "/hit") hits.push(decodeURIComponent(query));
    response.writeHead(200, { "Content-Type": "text/html" }).end(`<!doctype html>${pageAt(path) ?? ""}`);
  });
  return { ...server, hits };
}

/** One reply of the model: deltas to stream, and promises to wait for between them. */
type Turn = (object | Promise<void>)[];

export const say = (content: string) => ({ content });
export const think = (reasoning_content: string) => ({ reasoning_content });
export const call = (name: string, args: object = {}) => ({
  tool_calls: [{ index: 0, id: "call", type: "function", function: { name, arguments: JSON.stringify(args) } }],
});

/** Ends a turn as a server does at its reply limit. */
export const cutOff = {};

/** Holds a turn until the test releases it. */
export function pause(): { held: Promise<void>; release: () => void } {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  return { held, release };
}

const models = [
  { id: "small-3b", context_length: 32768, pricing: { prompt: "0.0000002", completion: "0.0000006" } },
  { id: "large-70b", context_length: 131072, pricing: { prompt: "0.000003", completion: "0.000015" } },
];

function sendJSON(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
}

export async function startModel(key?: string) {
  let turns: Turn[] = [];
  const prompts: string[] = [];
  const server = await serve(async (request, response) => {
    if (key && request.headers.authorization !== `Bearer ${key}`) {
      return sendJSON(response, 401, { error: { message: "Incorrect API key provided", code: "invalid_api_key" } });
    }
    if (request.url === "/v1/models") return sendJSON(response, 200, { data: models });
    if (request.url !== "/v1/chat/completions") return sendJSON(response, 404, {});
    prompts.push(await text(request));
    const send = (chunk: object) => response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    response.writeHead(200, { "Content-Type": "text/event-stream" });
    const turn = turns.shift() ?? [say("The script has run out.")];
    for (const delta of turn) {
      if (delta instanceof Promise) await delta;
      else send({ choices: [{ index: 0, delta }] });
    }
    send({
      choices: [{ index: 0, delta: {}, finish_reason: turn.includes(cutOff) ? "length" : "stop" }],
      usage: { prompt_tokens: 900, completion_tokens: 40 },
    });
    response.end("data: [DONE]\n\n");
  });
  return {
    ...server,
    prompts,
    script(...next: Turn[]) {
      turns = next;
    },
  };
}

const shop = `<!doctype html><meta charset="utf-8"><title>Corner Tea Shop</title>
<style>body{font:16px/1.6 system-ui;margin:3rem}td,th{padding:.4rem 3rem .4rem 0;text-align:left}input,button{font:inherit}</style>
<h1>Corner Tea Shop</h1>
<table><tr><th>Tea<th>Price<tr><td>Sencha<td>6.50<tr><td>Assam<td>4.20<tr><td>Oolong<td>8.90</table>
<p><label>Tea <input id="tea"></label> <button id="order" onclick="basket.textContent = 'In the basket: ' + tea.value">Add to basket</button>
<p><label>Shopping list <input id="list" type="file"></label>
<p id="basket">The basket is empty`;

export async function startShop() {
  const visited: string[] = [];
  const server = await serve((request, response) => {
    visited.push(request.url ?? "");
    response.writeHead(200, { "Content-Type": "text/html" }).end(shop);
  });
  return { ...server, visited };
}
