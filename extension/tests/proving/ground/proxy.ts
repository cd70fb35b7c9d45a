// Stands before an application: counts the requests that a job names, and can make trouble for one of them.
import { once } from "node:events";
import { request as forward, type IncomingMessage, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "../../rig/servers";

export interface Trouble {
  /** `refuse` keeps the request from the application. `lose` and `delay` let it through, and spoil its answer. */
  kind: "refuse" | "lose" | "delay";
  seconds?: number;
  /** How many matching requests pass before it. */
  after?: number;
  meanwhile?(): Promise<unknown>;
}

function fail(response: ServerResponse, status: number, words: string): void {
  response
    .writeHead(status, { "Content-Type": "text/html" })
    .end(`<!doctype html><title>Error</title><h1>${words}</h1>`);
}

export class Gateway {
  port = 0;
  /** The matching requests that reached the application, as `METHOD path body`. */
  passed: string[] = [];
  troubled = false;
  private pattern?: RegExp;
  private trouble?: Trouble;
  private readonly underWay = new Set<Promise<void>>();

  listen() {
    return serve((request, response) => {
      const handled = this.handle(request, response).catch(() => void response.destroy());
      this.underWay.add(handled);
      void handled.then(() => this.underWay.delete(handled));
    });
  }

  expect(pattern?: RegExp, trouble?: Trouble): void {
    this.pattern = pattern;
    this.trouble = trouble;
    this.passed = [];
    this.troubled = false;
  }

  /** Ends the trouble, and waits until the application has answered all that it was sent. */
  async calm(): Promise<void> {
    this.trouble = undefined;
    await Promise.all(this.underWay);
  }

  private troubleNow(): Trouble | undefined {
    if (!this.trouble || this.passed.length < (this.trouble.after ?? 0)) return;
    if (this.troubled && this.trouble.kind !== "refuse") return;
    this.troubled = true;
    return this.trouble;
  }

  private async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url: path, headers } = request;
    const body = await buffer(request);
    const line = `${method} ${path} ${body}`;
    const matches = this.pattern?.test(line);
    const trouble = matches ? this.troubleNow() : undefined;
    if (trouble?.kind === "refuse") {
      return method === "GET" ? fail(response, 500, "Server error") : fail(response, 403, "You may not do this now");
    }
    if (matches) this.passed.push(line);

    const sent = forward({ host: "127.0.0.1", port: this.port, method, path, headers, agent: false }).end(body);
    const [answer] = (await once(sent, "response")) as [IncomingMessage];
    const content = await buffer(answer);
    await trouble?.meanwhile?.();
    if (trouble?.kind === "lose") return fail(response, 504, "Gateway timeout");
    if (trouble?.seconds) await sleep(trouble.seconds * 1000);
    response.writeHead(answer.statusCode ?? 502, answer.headers).end(content);
  }
}
