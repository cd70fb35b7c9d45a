// One command on its way: its session, its limits, and what it has done so far.

import type { Command, Field, Guard } from "../../gen/link/types.gen";
import type { View } from "../read/view";
import { type Ledger, noteInput } from "../receipt/ledger";
import { closedTab, type Tab, watch } from "../tab/tab";
import { type Measure, measurer, type Place, placeOf } from "./refs";
import type { Session } from "./sessions";

/** What a wait leaves of the command's time, for the reply. */
const REPLY_MS = 1500;

export class Run {
  readonly id: string;
  /** Of a command that acts. */
  ledger?: Ledger;
  readonly measure: Measure;
  readonly maxChars: number;
  /** Sentences on what has been done, which begin the reply. */
  readonly said: string[] = [];
  /** When input first reached the page. */
  actedAt?: number;
  /** Something changed that a reading does not show. */
  changed = false;
  /** The user is looking at the tab. */
  visible = false;
  /** The tab as the command found it. */
  tabBefore?: chrome.tabs.Tab;
  /** The look with which an action ended, if nothing has been done or waited for since. */
  endsWith?: View;
  /** The frames that were acted in. */
  readonly frameIds = new Set([0]);
  readonly paced: boolean;
  readonly fenced: boolean;
  readonly guard?: Guard;
  /** The name of the control that is being worked. */
  target?: string;
  /** Options are picked by their very names. */
  exact = false;
  readonly chosen: Field[] = [];
  /** The redirect that the fence held back. */
  redirect?: string;
  /** In the tab in front, the timer that has the tab captured, until it fires. */
  stall?: ReturnType<typeof setTimeout>;
  private readonly deadline: number;

  constructor(
    readonly session: Session,
    command: Command,
    readonly signal: AbortSignal,
  ) {
    this.id = command.id;
    this.measure = measurer(session);
    this.maxChars = command.max_chars;
    this.paced = command.paced === true;
    this.fenced = command.fenced === true;
    this.guard = command.guard;
    this.deadline = Date.now() + command.timeout_ms - REPLY_MS;
  }

  get tab(): Tab {
    if (this.session.tabId === undefined) throw closedTab();
    return watch(this.session.tabId);
  }

  /** The room that the sentences leave. */
  get room(): number {
    return this.maxChars - this.measure(this.said.join(" ")) - 1;
  }

  /** A wait's length, shortened to the time that the command has left. */
  allow(ms: number): number {
    return Math.max(Math.min(ms, this.deadline - Date.now()), 0);
  }

  place(ref: number): Place {
    const place = placeOf(this.session, this.tab, ref);
    this.frameIds.add(place.frame.id);
    return place;
  }

  say(sentence: string): void {
    if (!this.said.includes(sentence)) this.said.push(sentence);
  }

  unsay(sentence: string): void {
    if (this.said.includes(sentence)) this.said.splice(this.said.indexOf(sentence), 1);
  }

  /** Call it just before anything that has an effect: it is the last point at which a stop prevents that. */
  commit(): void {
    this.signal.throwIfAborted();
    this.actedAt ??= Date.now();
    this.endsWith = undefined;
    if (this.session.tabId === undefined) return;
    this.tab.actedAt = Date.now();
    if (this.ledger) noteInput(this.ledger, this.tab.id);
  }
}
