// Keeps the messages that show after an action, however briefly, and tells the worker of each at once: the page may
// be gone a moment later.
import type { PageMessage } from "../../gen/link/types.gen";
import { withoutQuery } from "../../shared/address";
import { tidy } from "../../shared/markup";
import { observedRoots } from "../dom/activity";
import { focusedElement, intercept, lineage } from "../dom/dom";
import { doc } from "../dom/handles";
import { type Found, fieldName, findMessages } from "./find-messages";
import { floatingNotes, noteAdded } from "./floating-notes";
import { notePassing } from "./passing-messages";

const WATCH_MS = 180_000;
/** A message may fade in, which changes nothing that can be observed. */
const AGAIN_MS = 120;
/** Looking may take a tenth of the page's time. */
const REST_FACTOR = 10;
const MAX_MESSAGES = 40;
/** In the place of an action's id, while a page is watched that has only been read. */
const NO_ACTION = "";

export interface Heard {
  action: string;
  doc: string;
  messages: PageMessage[];
  /** The texts that were there before the action. */
  known: string[];
  submitted: boolean;
  /** This is a page that the action led to. */
  arrived: boolean;
}

const keyOf = ({ text, field, error }: PageMessage): string => `${field} ${error} ${text}`;

const firstText = (el: HTMLElement): Node => document.createTreeWalker(el, NodeFilter.SHOW_TEXT).nextNode() ?? el;

/** A list of suggestions has notices of its own, such as "No results", which change with each key. */
function isTypingAid(el: HTMLElement): boolean {
  const box = lineage(focusedElement())
    .slice(1, 4)
    .findLast((at) => !at.matches("form,main,body,html"));
  const isList = el.closest("[role=listbox],[class*=dropdown i]") !== null;
  return isList || (box?.contains(el) === true && !el.matches("[role=alert]") && box.offsetHeight < innerHeight / 2);
}

class Watch {
  private readonly messages = new Map<string, PageMessage & { whileTyping?: boolean }>();
  private readonly known: string[];
  /** What was there before and has been ever since, with the node of its text and the box that held it. */
  private old: { key: string; text: Node; box: HTMLElement | null }[];
  private submitted = false;
  private typing = false;
  private pressed?: Element;
  private restUntil = 0;
  private again?: ReturnType<typeof setTimeout>;
  private told = "";
  stopped = false;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly observer = new MutationObserver((records) => {
    noteAdded(records);
    this.stir();
  });
  private readonly stops: (() => void)[];

  /** `earlier` is what the page before this one showed. A field's error counts even so: it has been checked anew. */
  constructor(
    readonly action: string,
    private readonly earlier?: string[],
  ) {
    const shown = findMessages(observedRoots());
    const old = shown.filter(({ text, about }) => !earlier || (earlier.includes(text) && !about));
    this.known = earlier ? [] : shown.map(({ text }) => text);
    this.old = old.map((found) => ({ key: keyOf(found), text: firstText(found.el), box: found.el.parentElement }));
    this.take(shown, earlier !== undefined);
    this.renew();
    this.stops = [
      () => this.observer.disconnect(),
      () => clearTimeout(this.timer),
      () => clearTimeout(this.again),
      intercept(["transitionend", "animationend"], () => this.stir()),
      intercept(["beforeinput", "click", "keydown"], (event) => this.noteInput(event)),
      intercept(["submit"], () => this.noteSubmit()),
      intercept(["invalid"], (event) => this.noteInvalid(event.target as HTMLInputElement)),
    ];
  }

  /** Goes on for longer, and in the shadow roots that have been met since. */
  renew(): void {
    for (const root of observedRoots()) {
      this.observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.stop(), WATCH_MS);
  }

  stop(): void {
    this.stopped = true;
    for (const stop of this.stops) stop();
  }

  private noteInput(event: Event): void {
    const target = event.composedPath()[0] as Element;
    if (event.type === "click")
      this.pressed = target.closest?.("button,input[type=submit],input[type=image],[role=button],a") ?? undefined;
    else if ((event as KeyboardEvent).key === "Enter") this.pressed = target;
    else if ((event as InputEvent).inputType !== "insertLineBreak") this.pressed = undefined;
    this.typing = event.type !== "click" && !this.pressed;
  }

  private noteSubmit(): void {
    this.submitted = true;
    this.tell();
  }

  /** A script that only checks a form causes the same event, but does not bring the field forward. */
  private noteInvalid(field: HTMLInputElement): void {
    const button = this.pressed as HTMLButtonElement | undefined;
    if (!button || this.submitted) return;
    const { form, validationMessage } = field;
    const submits =
      form && button.form === form && button.type !== "button" && !form.noValidate && !button.formNoValidate;
    const keep = () => {
      const message = { text: tidy(validationMessage), field: fieldName(field), error: true, invalid: true };
      this.messages.set(keyOf(message), message);
      this.tell();
    };
    if (submits) keep();
    else setTimeout(() => focusedElement() === field && field !== this.pressed && keep());
  }

  /** The same words written anew into the same box are a new message. With the box replaced too, the page was redrawn. */
  private isOld(found: Found): boolean {
    const alike = this.old.filter(({ key }) => key === keyOf(found));
    const redrawn = alike.some(({ box }) => box !== null && !box.isConnected);
    return redrawn || alike.some(({ text }) => text === firstText(found.el));
  }

  private take(shown: Found[], isNews = true): void {
    const notes = floatingNotes(shown.map(({ el }) => el));
    const told = [...shown.filter(({ about }) => !about || !this.typing), ...notes];
    notePassing(this.typing ? told.filter(({ el }) => !isTypingAid(el)) : told, isNews);
    const keys = new Set(shown.map(keyOf));
    this.old = this.old.filter(({ key }) => keys.has(key));
    // A value is often wrong until it has been typed in full.
    for (const [key, { whileTyping }] of this.messages) if (whileTyping && !keys.has(key)) this.messages.delete(key);
    for (const found of shown) {
      if (this.isOld(found) || this.messages.has(keyOf(found)) || this.messages.size >= MAX_MESSAGES) continue;
      const { text, error, field } = found;
      this.messages.set(keyOf(found), { text, error, field, whileTyping: this.typing });
    }
  }

  look(): void {
    const began = performance.now();
    this.take(findMessages(observedRoots()));
    this.restUntil = performance.now() + (performance.now() - began) * REST_FACTOR;
    this.tell();
  }

  private stir(): void {
    if (performance.now() >= this.restUntil) this.look();
    this.again ??= setTimeout(
      () => {
        this.again = undefined;
        this.look();
      },
      Math.max(AGAIN_MS, this.restUntil - performance.now()),
    );
  }

  get heard(): Heard {
    const url = withoutQuery(location.href) || withoutQuery(origin);
    const messages = [...this.messages.values()].map(({ whileTyping: _, ...message }) => ({ ...message, url }));
    const { action, known, submitted } = this;
    return { action, doc, messages, known, submitted, arrived: this.earlier !== undefined };
  }

  private tell(): void {
    const state = this.submitted || this.messages.size > 0 ? `${this.submitted} ${[...this.messages.keys()]}` : "";
    if (state === this.told || this.action === NO_ACTION) return;
    this.told = state;
    void chrome.runtime.sendMessage({ heard: this.heard }).catch(() => this.stop());
  }
}

let watch: Watch | undefined;

/** Ends the watch of the action before. */
export function watchMessages(action: string, earlier?: string[]): Heard {
  if (watch?.action !== action || (watch.stopped && action === NO_ACTION)) {
    watch?.stop();
    watch = new Watch(action, earlier);
  }
  return watch.heard;
}

/** Watches a page that is being read, whether or not an action has been done in it. */
export function keepWatch(): void {
  if (watch && !watch.stopped) watch.renew();
  // The first look is costly on a large page, so the reading goes first.
  else setTimeout(() => (!watch || watch.stopped) && watchMessages(NO_ACTION));
}

export function heardMessages(): Heard | null {
  watch?.look();
  return watch?.heard ?? null;
}
