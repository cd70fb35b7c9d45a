// Calls the page script in one frame, injecting it on first need.
import type { PageApi, PageCall, PageReply } from "../../page/api";
import { clip } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { ignore } from "../time";
import { NoScript } from "./line";
import { closedTab, OPENING_MS, PAGE_MS, PageGone, type Tab } from "./tab";

const CHILD_FRAME_MS = 3000;
const GREETING_MS = 1000;

/** Pages where injection hangs instead of failing. */
const UNTOUCHABLE = /^(view-source|devtools|chrome|chrome-extension|edge|brave):/;

/** The tab shows nothing, as a new one does. */
export class BlankPage extends Refusal {
  constructor() {
    super("restricted", "The tab is empty. Use navigate to open a page.");
  }
}

function untouchable(url: string, error: string): Refusal {
  if (/^(about:blank|\w+:\/\/newtab\/|$)/.test(url)) return new BlankPage();
  if (/error page/i.test(error)) {
    return new Refusal("navigation", `The page ${clip(url, 200)} did not load. Navigate to "reload" or elsewhere.`);
  }
  if (/^https?:/.test(url) && /Cannot access contents of the page/.test(error)) {
    return new Refusal(
      "navigation",
      'The page has crashed, or the extension may not use this site. Navigate to "reload".',
    );
  }
  return new Refusal(
    "restricted",
    `The browser lets no extension read or work ${clip(url, 200)}. Use navigate to open a web page.`,
  );
}

/** Runs in a child frame. */
function introduce(errandFrame: string): number {
  for (let index = 0; index < parent.length; index++) if (parent[index] === window) return index;
  parent.postMessage({ errandFrame }, "*");
  return -1;
}

export class Frame {
  constructor(
    readonly tab: Tab,
    readonly id = 0,
  ) {}

  async call<Method extends keyof PageApi>(
    method: Method,
    ...args: Parameters<PageApi[Method]>
  ): Promise<Awaited<ReturnType<PageApi[Method]>>> {
    return (await this.ask({ method, args })).value as Awaited<ReturnType<PageApi[Method]>>;
  }

  async ask(call: PageCall): Promise<PageReply> {
    this.tab.check();
    const patience = call.method === "ping" || call.method === "forGate" ? OPENING_MS : PAGE_MS;
    const reply = await this.tab.race(this.deliver(call), this.id === 0 ? patience : CHILD_FRAME_MS);
    this.tab.frameOf.set(reply.doc, this.id);
    const { refusal } = reply;
    if (refusal) throw new Refusal(refusal.fault, refusal.message, refusal.was).because(refusal.problem);
    return reply;
  }

  /** A call is sent again only if nobody received it, so none happens twice. */
  private async deliver(call: PageCall, injected = false): Promise<PageReply> {
    try {
      return await this.tab.lineTo(this.id).ask(call);
    } catch (error) {
      if (injected || !(error instanceof NoScript)) throw new PageGone();
    }
    await this.inject("page.js");
    return this.deliver(call, true);
  }

  get target(): chrome.scripting.InjectionTarget {
    return { tabId: this.tab.id, frameIds: [this.id] };
  }

  async inject(file: string): Promise<void> {
    const info = await chrome.tabs.get(this.tab.id).catch(ignore);
    if (!info) throw closedTab();
    const url = info.url ?? "";
    if (UNTOUCHABLE.test(url)) throw untouchable(url, "");
    try {
      await chrome.scripting.executeScript({ target: this.target, files: [file], injectImmediately: true });
    } catch (error) {
      throw this.id !== 0 || /removed|No frame/i.test(String(error)) ? new PageGone() : untouchable(url, String(error));
    }
  }

  async parent(): Promise<Frame> {
    const details = await chrome.webNavigation.getFrame({ tabId: this.tab.id, frameId: this.id });
    if (!details) throw new PageGone();
    return new Frame(this.tab, details.parentFrameId);
  }

  /** Lets this frame learn which of its <iframe> elements has which id. Says whether there was any new one. */
  async meetChildren(doc: string): Promise<boolean> {
    const key = (frame: { documentId: string }) => `${doc} ${frame.documentId}`;
    const all = (await chrome.webNavigation.getAllFrames({ tabId: this.tab.id })) ?? [];
    const strangers = all.filter((frame) => frame.parentFrameId === this.id && !this.tab.met.has(key(frame)));
    const greetings = strangers.map(async (frame) => {
      this.tab.met.add(key(frame));
      const word = crypto.randomUUID();
      const greeting = chrome.scripting.executeScript({
        target: new Frame(this.tab, frame.frameId).target,
        injectImmediately: true,
        func: introduce,
        args: [word],
      });
      return this.tab.race(greeting, GREETING_MS).then(
        ([injection]) => [{ frameId: frame.frameId, index: injection?.result ?? -1, word }],
        () => [],
      );
    });
    const children = (await Promise.all(greetings)).flat();
    if (children.length > 0) await this.call("meetFrames", children);
    return children.length > 0;
  }
}
