// What is going on in a tab that a session works in, as Chrome's events tell it.

import type { Control } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { stashed } from "../stash";
import { Background, type Noted } from "./background";
import { Line } from "./line";
import type { PageText } from "./page-text";

/** A page that takes longer to answer is hung. Until it has answered, it is given only a moment. */
export const PAGE_MS = 10_000;
/** For the small question with which a command begins. Nothing has been done yet, so giving up early loses nothing. */
export const OPENING_MS = 4000;
const HUNG_MS = 500;

export interface Dialog {
  type: string;
  message: string;
  defaultPrompt?: string;
}

export interface Navigation {
  phase: "asked" | "started" | "committed" | "parsed";
  /** It is known to lead to another document. */
  leaves?: boolean;
}

/** Thrown out of whatever waits on a page, since a page that shows a dialog answers nothing. */
export class DialogOpened extends Error {}

/** Thrown when a frame's document went away before it answered. */
export class PageGone extends Refusal {
  constructor() {
    super("not_found", "The page has changed since that ref was given. Use read_page for new refs.");
  }
}

export class PageFrozen extends Refusal {
  constructor() {
    super("not_ready", 'The page does not answer. It may be busy or showing a dialog. Wait, or navigate to "reload".');
    this.because({ key: "page_frozen" });
  }
}

export const closedTab = (): Refusal =>
  new Refusal("no_tab", "The tab was closed. Use open_tab, or list_tabs and switch_tab.");

const DIALOG_PREFIX = "dialog:";

export class Tab {
  attached = false;
  /** A screencast is running. Unknown after attaching to what an earlier worker has left. */
  captured?: boolean;
  closed = false;
  dialog?: Dialog;
  /** The top frame's navigation, until it has loaded or failed. */
  navigation?: Navigation;
  /** Why the latest navigation failed, or the status with which it was answered. */
  netError?: string;
  status?: number;
  /** Requests under way, by id: when each began, and when its answer last moved. */
  readonly requests = new Map<string, { began: number; answered?: number; url?: string; noted?: Noted }>();
  readonly background = new Background();
  /** Tabs and downloads that the page has begun and no reply has told of. */
  opened: number[] = [];
  downloads: number[] = [];
  /** When the page last asked for a window, which is known before the window's tab is. */
  askedForWindow = 0;
  /** The page has called print(), and no reply has told of it. */
  askedToPrint = false;
  /** The page has left a call unanswered. */
  hung = false;
  /** When a session last acted here, and which tab the user had in front if it was another. */
  actedAt = 0;
  userTabId?: number;
  /** The frame of each document that has answered, and the child documents that their parents have met. */
  readonly frameOf = new Map<string, number>();
  readonly met = new Set<string>();
  /** The page as the last reply left it. */
  baseline?: PageText;
  /** The element that was last described for the gate. */
  resolved?: Control;
  /** The tab as it was then. */
  lately?: { info: chrome.tabs.Tab; until: number };
  cursor: { x: number; y: number } | null = null;
  private readonly interrupts = new Set<(error: Error) => void>();
  private readonly lines = new Map<number, Line>();

  constructor(readonly id: number) {}

  lineTo(frameId: number): Line {
    const known = this.lines.get(frameId);
    const line = known && !known.ended ? known : new Line(this.id, frameId);
    this.lines.set(frameId, line);
    return line;
  }

  /** Ends the line to a frame that shows another document now. The top frame takes the others with it. */
  hangUp(frameId = 0): void {
    for (const [id, line] of this.lines) {
      if (frameId !== 0 && id !== frameId) continue;
      line.end();
      this.lines.delete(id);
    }
  }

  endRequest(id: string): void {
    const noted = this.requests.get(id)?.noted;
    if (noted) this.background.end(noted, Date.now());
    this.requests.delete(id);
  }

  forgetRequests(): void {
    this.requests.clear();
    this.background.clear();
  }

  setDialog(dialog: Dialog | undefined): void {
    this.dialog = dialog;
    const key = DIALOG_PREFIX + this.id;
    void (dialog ? chrome.storage.session.set({ [key]: dialog }) : chrome.storage.session.remove(key));
    if (dialog) for (const interrupt of this.interrupts) interrupt(new DialogOpened());
  }

  close(): void {
    this.closed = true;
    this.attached = false;
    this.setDialog(undefined);
    for (const interrupt of this.interrupts) interrupt(closedTab());
  }

  check(): void {
    if (this.closed) throw closedTab();
    if (this.dialog) throw new DialogOpened();
  }

  /** Waits for the page, unless a dialog opens, the tab closes or the time runs out. */
  race<T>(work: Promise<T>, ms: number): Promise<T> {
    return new Promise((resolve, reject) => {
      const fail = (error: unknown): void => {
        release();
        reject(error);
      };
      const giveUp = (): void => {
        if (ms === PAGE_MS || ms === OPENING_MS) this.noteHung(work);
        fail(new PageFrozen());
      };
      const timer = setTimeout(giveUp, this.hung ? HUNG_MS : ms);
      const release = (): void => {
        clearTimeout(timer);
        this.interrupts.delete(fail);
      };
      this.interrupts.add(fail);
      work.then(resolve, reject).finally(release);
      if (this.dialog) fail(new DialogOpened());
    });
  }

  private noteHung(unanswered: Promise<unknown>): void {
    this.hung = true;
    const recover = (): void => {
      this.hung = false;
    };
    unanswered.then(recover, recover);
  }
}

const tabs = new Map<number, Tab>();

export const watchedTab = (id: number | undefined): Tab | undefined => tabs.get(id ?? -1);

export const watchedTabs = (): Tab[] => [...tabs.values()];

export function watch(id: number): Tab {
  const tab = tabs.get(id) ?? new Tab(id);
  tabs.set(id, tab);
  return tab;
}

export function unwatch(id: number): void {
  tabs.get(id)?.hangUp();
  tabs.delete(id);
}

/** Takes up the dialogs that were open when an earlier worker ended. */
export async function restoreDialogs(): Promise<void> {
  for (const [tabId, dialog] of await stashed<Dialog>(DIALOG_PREFIX)) watch(Number(tabId)).dialog ??= dialog;
}
