// A row of page numbers, with or without a window and an ellipsis.
import { isText, lineage } from "../dom/dom";
import { textOf } from "../dom/text";
import { destinationOf, isOff, pageIn } from "./ways";

export interface Numbers {
  box: HTMLElement;
  /** The controls that can be used, by the page that they lead to. */
  controls: Map<number, HTMLElement>;
  current?: number;
  highest: number;
}

interface Numeral {
  page: number;
  el: HTMLElement;
  control?: HTMLElement;
}

/** A row of years is no pager. */
const EARLIEST_YEAR = 1900;
const ONLY_NUMBER = /^[\s|·,.…[(]*(\d+)[\s|·,.…\])]*$/;
const MARKED = /(^|[\s_-])(active|current|selected)(\s|$)/i;

export const isNumbered = (control: HTMLElement): boolean => ONLY_NUMBER.test(textOf(control));

function numeralsIn(box: HTMLElement, controls: HTMLElement[]): Numeral[] {
  const numerals: Numeral[] = [];
  const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const page = isText(node) ? ONLY_NUMBER.exec(node.data)?.[1] : undefined;
    const el = node.parentElement;
    if (!page || !el?.checkVisibility() || el.closest("select")) continue;
    numerals.push({ page: Number(page), el, control: controls.find((control) => control.contains(el)) });
  }
  return numerals;
}

function isMarked({ el }: Numeral, box: HTMLElement): boolean {
  const line = lineage(el);
  const says = (at: HTMLElement) =>
    MARKED.test(at.getAttribute("class") ?? "") ||
    [at.ariaCurrent, at.ariaPressed, at.ariaSelected].some((state) => state && state !== "false");
  return line.slice(0, line.indexOf(box)).some(says);
}

function lookOf({ el }: Numeral): string {
  const { color, backgroundColor, fontWeight } = getComputedStyle(el);
  return el.closest(":hover") === el ? "" : color + backgroundColor + fontWeight;
}

function currentOf(numerals: Numeral[], box: HTMLElement): number | undefined {
  const looks = numerals.map(lookOf);
  const standsOut = (look = "") => look !== "" && looks.filter((other) => other === look).length === 1;
  const signs: ((numeral: Numeral, at: number) => boolean)[] = [
    (numeral) => isMarked(numeral, box),
    ({ control }) => !control || isOff(control),
    ({ page }) => page === pageIn(location),
    ({ control }) => control?.matches("a[href]:not([href^='#'])") === true && !destinationOf(control),
    (_, at) => standsOut(looks[at]),
  ];
  return signs.map((sign) => numerals.filter(sign)).find((fitting) => fitting.length === 1)?.[0]?.page;
}

/** Pages rise, and some follow each other. The sizes in "10 25 50" do not. */
function arePages(numerals: Numeral[]): boolean {
  const steps = numerals.slice(1).map(({ page }, i) => page - (numerals[i]?.page ?? 0));
  return steps.includes(1) && steps.every((step) => step > 0) && (numerals[0]?.page ?? 0) < EARLIEST_YEAR;
}

/** The nearest row of numbers among the controls around a list. */
export function numbersAmong(controls: HTMLElement[], list: HTMLElement): Numbers | undefined {
  for (const control of controls.filter(isNumbered)) {
    const boxes = lineage(control)
      .slice(1, 5)
      .filter((box) => !box.contains(list) || box === control.parentElement);
    const box = boxes.find((at) => numeralsIn(at, controls).length > 1);
    const numerals = box
      ? numeralsIn(box, controls).filter(({ el, control }) => control || !list.contains(el) || list.contains(box))
      : [];
    if (!box || !arePages(numerals)) continue;
    const usable = numerals.flatMap(({ page, control }) =>
      control && !isOff(control) ? [[page, control] as const] : [],
    );
    return { box, controls: new Map(usable), current: currentOf(numerals, box), highest: numerals.at(-1)?.page ?? 0 };
  }
  return undefined;
}
