// The programs and servers of one benchmark run. All are on loopback, and all end with it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

export const CALL_MS = 60_000;

const cleanups = [];

export const atEnd = (cleanup) => cleanups.push(cleanup);

export async function endAll() {
  for (const cleanup of cleanups.splice(0).reverse()) await Promise.resolve().then(cleanup).catch(console.error);
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "errand-bench-"));
  atEnd(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
  return folder;
}

export function start(command, args, options) {
  const child = spawn(command, args, { stdio: "ignore", ...options });
  const exited = once(child, "exit");
  atEnd(async () => {
    child.kill();
    await Promise.race([exited, sleep(3000)]);
    child.kill("SIGKILL");
  });
  return child;
}

export async function until(what, probe) {
  for (const end = Date.now() + CALL_MS; Date.now() < end; await sleep(50)) {
    const value = await Promise.resolve()
      .then(probe)
      .catch(() => undefined);
    if (value) return value;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** Serves a folder's files, and `pages` by name. Returns the address. */
export async function serve(folder, pages) {
  const server = createServer((request, reply) => {
    const name = basename(new URL(request.url, "http://site").pathname);
    try {
      const body = pages[name] ?? readFileSync(join(folder, name));
      reply.writeHead(200, { "Content-Type": "text/html; charset=utf-8" }).end(body);
    } catch {
      reply.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  atEnd(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Starts a headless Chromium that reaches only this machine, and returns its debugging port. */
export function startChromium(...flags) {
  const profile = scratchFolder();
  const fixed = `--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync
    --disable-component-update --no-proxy-server --window-size=1280,860 --remote-debugging-port=0`.split(/\s+/);
  start(process.env.CHROMIUM ?? "chromium", [
    ...fixed,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    `--user-data-dir=${profile}`,
    ...flags,
    "about:blank",
  ]);
  return until("Chromium", () => readFileSync(join(profile, "DevToolsActivePort"), "utf8").split("\n")[0]);
}

/** Starts an MCP server on standard input and output, and returns a function that calls its tools. */
export async function startMcp(command, args, env) {
  const child = start(command, args, {
    cwd: scratchFolder(),
    env: { ...process.env, ...env },
    stdio: ["pipe", "pipe", "ignore"],
  });
  const waiting = new Map();
  createInterface(child.stdout).on("line", (line) => {
    const message = JSON.parse(line);
    if (!message.method) waiting.get(message.id)?.(message);
  });
  const write = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const ask = (method, params) =>
    new Promise((resolve, reject) => {
      const id = waiting.size + 1;
      setTimeout(reject, CALL_MS, new Error(`${command} did not answer ${method}`)).unref();
      waiting.set(id, ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
      write({ id, method, params });
    });
  await ask("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  });
  write({ method: "notifications/initialized" });
  return async (name, input = {}) => {
    const { content, isError } = await ask("tools/call", { name, arguments: input });
    const text = content.map((part) => part.text ?? "").join("\n");
    if (isError) throw new Error(`${name}: ${text}`);
    return text;
  };
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
