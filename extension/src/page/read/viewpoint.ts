// What a person sees first: the dialogs and menus in front, and the place to which the page is scrolled.
import { scrolledPane } from "../act/scroll";
import { elementAt, is, isText, lineage } from "../dom/dom";
import type { Outline } from "./outline";
import type { Scope } from "./scope";

const range = new Range();

function boxOf(node: Element | Text): DOMRect {
  if (!isText(node)) return node.getBoundingClientRect();
  range.selectNodeContents(node);
  return range.getBoundingClientRect();
}

export class Viewpoint {
  private seeking?: ReturnType<typeof scrolledPane>;
  private cover?: HTMLElement;

  constructor(private readonly out: Outline) {}

  /** Only the reading of a whole page has an anchor and a cover. */
  take(): void {
    this.seeking = scrolledPane();
    this.cover = lineage(elementAt(innerWidth / 2, innerHeight / 2)).find(
      (el) => getComputedStyle(el).position === "fixed" && !el.contains(document.querySelector("main")),
    );
  }

  /** Whether the first line on screen has been passed. */
  get anchored(): boolean {
    return !this.seeking;
  }

  /** Adds to an element's scope whether it moves with the scrolled pane. */
  scoped(el: HTMLElement, style: CSSStyleDeclaration, scope: Scope, inline: boolean): Scope {
    if (el === this.seeking?.pane) return { ...scope, scrolls: true };
    const pinned = this.seeking && scope.scrolls && !inline && /fixed|sticky/.test(style.position);
    return pinned ? { ...scope, scrolls: false } : scope;
  }

  isPopup(el: HTMLElement): boolean {
    if (el === this.cover || is(el, "dialog") || el.hasAttribute("popover")) return true;
    const role = el.getAttribute("role");
    if (role === "dialog" || role === "alertdialog") return true;
    if (role !== "menu" && role !== "listbox") return false;
    return lineage(el)
      .slice(0, 3)
      .some((at) => /absolute|fixed/.test(getComputedStyle(at).position));
  }

  /** Notes the line of the first thing that has not been scrolled away. */
  seek(node: Element | Text, scope: Scope): void {
    if (!this.seeking || !scope.scrolls || boxOf(node).bottom <= this.seeking.top) return;
    this.out.anchor = this.out.lines.length;
    this.seeking = undefined;
  }
}
