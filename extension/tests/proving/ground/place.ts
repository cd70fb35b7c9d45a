// Where one application lives for one invocation: a throwaway folder, and the programs that were started for it.
import { type ChildProcess, execFile, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { vi } from "vitest";
import { serve } from "../../rig/servers";

export const NOBODY = 65534;
export const isRoot = process.getuid?.() === 0;

export async function run(program: string, args: string[], options: SpawnOptions = {}): Promise<string> {
  const { stdout } = await promisify(execFile)(program, args, { ...options, encoding: "utf8", maxBuffer: 1 << 26 });
  return stdout.trim();
}

export const install = (name: string) => run(resolve("../.ci/application"), [name]);

export async function freePort(): Promise<number> {
  const server = await serve(() => {});
  server.close();
  return Number(new URL(server.url).port);
}

async function knock(port: number): Promise<void> {
  const socket = connect(port, "127.0.0.1");
  await once(socket, "connect");
  socket.destroy();
}

// The wrapper ends its own process group when its input closes, so a server also goes when this process is killed.
const TETHER = '"$@" </dev/null & read _; kill 0';

export class Place {
  readonly folder = mkdtempSync(join(tmpdir(), "errand-application-"));
  private readonly servers: ChildProcess[] = [];

  /** `url` is the proxy's, by which the browser reaches the application. */
  constructor(readonly url: string) {
    chmodSync(this.folder, 0o755);
  }

  path(...names: string[]): string {
    return join(this.folder, ...names);
  }

  /** Returns once the program listens on the port. */
  async serve(port: number, command: string[], options: SpawnOptions = {}): Promise<void> {
    const log = this.path(`${port}.log`);
    const output = openSync(log, "w");
    const stdio: SpawnOptions["stdio"] = ["pipe", output, output];
    this.servers.push(spawn("sh", ["-c", TETHER, "sh", ...command], { ...options, detached: true, stdio }));
    try {
      await vi.waitFor(() => knock(port), { timeout: 120_000, interval: 200 });
    } catch {
      throw new Error(`${command[0]} did not start:\n${readFileSync(log, "utf8")}`);
    }
  }

  async close(): Promise<void> {
    const running = this.servers.filter((server) => server.exitCode === null && server.signalCode === null);
    for (const server of running) server.stdin?.end();
    await Promise.all(running.map((server) => once(server, "exit")));
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }
}
