// Runs the picker in every frame of the tab in front, and keeps the highlight in one of them.
import { callPage } from "../../shared/page-call";
import { type FromFrame, type Move, PICKER_PORT, type Picked, type ToFrame, type Wanted } from "../../shared/picking";
import { frontPage } from "../../shared/recording";

export interface Pointed extends Picked {
  tabId: number;
  url: string;
}

interface Listener {
  /** Whether the tab in front shows a page that can be pointed at. */
  onPage: (usable: boolean) => void;
  onHighlight: (words: string) => void;
  onPick: (pointed: Pointed) => void;
  onCancel: () => void;
}

type Port = chrome.runtime.Port;

export class Pointer {
  private ports: Port[] = [];
  private current?: Port;
  private tabId?: number;
  /** Counts the connections, so that one which has been overtaken gives up. */
  private turn = 0;
  /** How many frames in a row had nothing to go to. */
  private passed = 0;

  constructor(
    private readonly wanted: Wanted,
    private readonly listener: Listener,
  ) {
    chrome.tabs.onActivated.addListener(this.connect);
    chrome.webNavigation.onDOMContentLoaded.addListener(this.onLoaded);
    void this.connect();
  }

  move(move: Move): void {
    this.passed = 0;
    this.send(this.current ?? this.ports[0], { move });
  }

  end(): void {
    chrome.tabs.onActivated.removeListener(this.connect);
    chrome.webNavigation.onDOMContentLoaded.removeListener(this.onLoaded);
    this.disconnect();
  }

  private readonly onLoaded = ({ tabId }: { tabId: number }): void => {
    if (tabId === this.tabId || this.tabId === undefined) void this.connect();
  };

  private readonly connect = async (): Promise<void> => {
    const turn = ++this.turn;
    const tab = await frontPage();
    if (tab) await callPage(tab.id, { method: "ping", args: [] });
    const frames = (tab && (await chrome.webNavigation.getAllFrames({ tabId: tab.id }))) ?? [];
    if (turn !== this.turn) return;
    this.disconnect();
    this.tabId = tab?.id;
    const ids = frames.map(({ frameId }) => frameId).sort((a, b) => a - b);
    this.ports = tab ? ids.map((frameId) => this.open(tab.id, frameId)) : [];
    this.listener.onPage(this.ports.length > 0);
  };

  private disconnect(): void {
    this.turn++;
    for (const port of this.ports) port.disconnect();
    this.ports = [];
    this.current = undefined;
  }

  private open(tabId: number, frameId: number): Port {
    const port = chrome.tabs.connect(tabId, { frameId, name: PICKER_PORT });
    port.onMessage.addListener((message: FromFrame) => void this.hear(message, port, tabId));
    port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError; // a frame that no script may enter
      this.ports = this.ports.filter((other) => other !== port);
      if (this.current === port) this.current = undefined;
      if (this.ports.length === 0) this.listener.onPage(false);
    });
    this.send(port, { wanted: this.wanted });
    return port;
  }

  private send(port: Port | undefined, message: ToFrame): void {
    port?.postMessage(message);
  }

  private async hear({ at, move, beyond, cancel, picked }: FromFrame, port: Port, tabId: number): Promise<void> {
    if (cancel) this.listener.onCancel();
    if (move) this.move(move);
    if (at !== undefined) {
      if (this.current !== port) this.send(this.current, { leave: true });
      this.current = port;
      this.listener.onHighlight(at);
    }
    if (beyond && this.passed++ < this.ports.length) {
      const place = this.ports.indexOf(port) + (beyond === "next" ? 1 : -1);
      this.current = this.ports.at(place % this.ports.length);
      this.send(this.current, { move: beyond });
    }
    if (picked) this.listener.onPick({ ...picked, tabId, url: (await chrome.tabs.get(tabId)).url ?? "" });
  }
}
