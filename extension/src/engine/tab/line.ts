// An open port to a frame's page script. It costs a fraction of a message of its own, and keeps the order of calls.
import type { PageCall, PageReply } from "../../page/api";

/** Nobody received the call, so it may be sent again. */
export class NoScript extends Error {}

export class Line {
  private readonly port: chrome.runtime.Port;
  private readonly waiting = new Map<number, { resolve(reply: PageReply): void; reject(error: Error): void }>();
  private lastId = 0;
  /** It takes no more calls. */
  ended = false;

  constructor(tabId: number, frameId: number) {
    this.port = chrome.tabs.connect(tabId, { frameId });
    this.port.onMessage.addListener(({ id, reply }: { id: number; reply: PageReply }) => {
      this.waiting.get(id)?.resolve(reply);
      this.waiting.delete(id);
      if (this.ended) this.end();
    });
    this.port.onDisconnect.addListener(() => {
      this.ended = true;
      const why = chrome.runtime.lastError?.message ?? "";
      const error = /Receiving end does not exist/.test(why) ? new NoScript() : new Error(why);
      for (const { reject } of this.waiting.values()) reject(error);
    });
  }

  ask(call: PageCall): Promise<PageReply> {
    return new Promise((resolve, reject) => {
      const id = ++this.lastId;
      this.waiting.set(id, { resolve, reject });
      this.port.postMessage({ id, call });
    });
  }

  /** Closes it once its calls have their answers. */
  end(): void {
    this.ended = true;
    if (this.waiting.size === 0) this.port.disconnect();
  }
}
