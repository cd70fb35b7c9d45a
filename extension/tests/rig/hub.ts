import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, vi } from "vitest";
import type { Backend, Browser, Task } from "../../src/gen/api/types.gen";

export const TOKEN = "a-token-for-these-tests-only";

/** The real binary, on a loopback port of its own. It also answers to hub.test. */
export class Hub {
  url = "";
  printed = "";
  private process?: ChildProcess;
  readonly program = join(inject("scratch"), "errand");
  readonly dataDir = mkdtempSync(join(inject("scratch"), "data-"));

  /** `env` is added to this process's. */
  constructor(private readonly env: NodeJS.ProcessEnv = {}) {}

  /** Over plain HTTP this name is no secure context, like a hub's on a LAN. */
  get namedUrl(): string {
    return this.url.replace("127.0.0.1", "hub.test");
  }

  /** A second start keeps the address and the data. */
  async start(): Promise<void> {
    const listen = this.url.replace("http://", "") || "127.0.0.1:0";
    const flags = { listen, "data-dir": this.dataDir, "allow-host": "hub.test", "admin-token": TOKEN };
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    this.printed = "";
    this.process = spawn(this.program, ["serve", ...args], {
      env: { ...process.env, ERRAND_DISCOVER: "off", ERRAND_LLAMA_SERVER: "off", ...this.env },
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.process.stdout?.on("data", (text) => {
      this.printed += text;
    });
    await vi.waitFor(() => expect(this.printed).toMatch(/model/i), 30_000);
    this.url = /http:\/\/127\.0\.0\.1:\d+/.exec(this.printed)?.[0] ?? "";
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    if (this.process?.kill(signal)) await once(this.process, "exit");
  }

  async api<Reply>(method: string, path: string, body?: object): Promise<Reply> {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: { Authorization: `Bearer ${TOKEN}`, "Content-Type": "application/json", Connection: "close" },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text ? JSON.parse(text) : (undefined as Reply);
  }

  async list<Item>(path: string): Promise<Item[]> {
    return (await this.api<{ items: Item[] }>("GET", path)).items;
  }

  /** Adds the scripted model of `startModel` as a backend. */
  addBackend({ url }: { url: string }, name = "Home"): Promise<Backend> {
    return this.api("POST", "/backends", { name, url, model: "small-3b", tool_mode: "native" });
  }

  /** Of the one browser that is paired. */
  readonly browserId = async (): Promise<string | undefined> => (await this.list<Browser>("/browsers"))[0]?.id;

  readonly lastTask = async (): Promise<Task | undefined> => (await this.list<Task>("/tasks"))[0];
}
