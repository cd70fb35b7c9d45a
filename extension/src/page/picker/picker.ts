// Lets the user point at something in this frame, with the mouse or the keyboard, while the page gets neither.
import { type FromFrame, MOVES, type Move, type ToFrame, type Wanted } from "../../shared/picking";
import { elementAt, intercept, swallow } from "../dom/dom";
import { showNote } from "../overlay/notes";
import { candidatesAt, lists, stopsFor, wordsFor } from "./candidates";
import { outline } from "./outline";
import { picked } from "./picked";
import { beginPicking } from "./state";

const PRESSES = ["pointerdown", "mousedown", "mouseup", "click", "dblclick", "auxclick", "contextmenu"] as const;
/** The rest of the click that has picked, and a second one, must not reach the page either. */
const LINGER_MS = 400;

/** Of the latest picker. */
let stopSwallowing: (() => void) | undefined;

class Picker {
  private origin?: HTMLElement;
  private candidates: HTMLElement[] = [];
  private width = 0;
  /** After a pick the highlight stays, until a click or a key moves it. */
  private settled = false;
  private erase?: () => void;

  constructor(
    private readonly wanted: Wanted,
    private readonly tell: (message: FromFrame) => void,
  ) {}

  hover({ clientX, clientY }: MouseEvent): void {
    const el = this.settled ? undefined : elementAt(clientX, clientY);
    if (el && el !== this.origin) this.goTo(el);
  }

  press({ clientX, clientY }: MouseEvent): void {
    const el = elementAt(clientX, clientY);
    if (el && el !== this.origin) this.goTo(el);
    this.move("take");
  }

  move(move: Move): void {
    const el = this.candidates[this.width];
    if (move === "next" || move === "previous") this.step(move);
    else if (move !== "take") this.widen(move === "wider" ? 1 : -1);
    else if (el?.isConnected) {
      this.settled = true;
      this.tell({ picked: picked(this.wanted, el) });
    }
  }

  leave(): void {
    this.erase?.();
    this.erase = this.origin = undefined;
    this.candidates = [];
  }

  private step(way: "next" | "previous"): void {
    const stops = way === "next" ? stopsFor(this.wanted) : stopsFor(this.wanted).reverse();
    const from = this.wanted === "list" ? this.candidates[this.width] : this.origin;
    const beyond = way === "next" ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
    const at = from ? stops.indexOf(from) : -1;
    const stop = from && at < 0 ? stops.find((el) => from.compareDocumentPosition(el) & beyond) : stops[at + 1];
    if (!stop) {
      this.leave();
      this.tell({ beyond: way });
      return;
    }
    stop.scrollIntoView({ block: "nearest" });
    this.goTo(stop, this.wanted === "list" ? [stop] : undefined);
  }

  private widen(by: number): void {
    this.width = Math.max(0, Math.min(this.width + by, this.candidates.length - 1));
    this.show();
  }

  private goTo(el: HTMLElement, candidates = candidatesAt(this.wanted, el)): void {
    this.origin = el;
    if (candidates[0] && candidates[0] === this.candidates[0]) return;
    this.candidates = candidates;
    this.width = 0;
    this.show();
  }

  private show(): void {
    const el = this.candidates[this.width];
    this.erase?.();
    this.erase = el && outline([el, ...((this.wanted === "list" && lists().at(el)?.rows) || [])]);
    this.tell({ at: el ? wordsFor(this.wanted, el) : "" });
  }
}

function begin(wanted: Wanted, port: chrome.runtime.Port): void {
  const tell = (message: FromFrame) => port.postMessage(message);
  const picker = new Picker(wanted, tell);
  const onKey = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || /^(F\d+|Page(Up|Down))$/.test(event.key)) return;
    swallow(event);
    const move = event.key === "Tab" ? MOVES[event.shiftKey ? "ArrowUp" : "ArrowDown"] : MOVES[event.key];
    if (event.isTrusted && (move || event.key === "Escape")) tell({ move, cancel: !move });
  };
  const ending = [
    intercept(["pointermove"], (event) => event.isTrusted && picker.hover(event)),
    intercept(["pointerup"], (event) => event.isTrusted && event.button === 0 && picker.press(event)),
    intercept(["keydown"], onKey),
    () => picker.leave(),
    ...(window === top ? [showNote(chrome.i18n.getMessage("overlayPicking"), "picking")] : []),
  ];
  // An earlier picker that still lingers would swallow this one's click.
  stopSwallowing?.();
  const stopOwn = intercept([...PRESSES, "pointerup", "keyup"], swallow);
  stopSwallowing = stopOwn;
  const endPicking = beginPicking();
  port.onMessage.addListener(({ move, leave }: ToFrame) => {
    if (move) picker.move(move);
    if (leave) picker.leave();
  });
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    for (const end of ending) end();
    setTimeout(() => {
      stopOwn();
      endPicking();
    }, LINGER_MS);
  });
}

export function servePicker(port: chrome.runtime.Port): void {
  port.onMessage.addListener(({ wanted }: ToFrame) => wanted && begin(wanted, port));
}
