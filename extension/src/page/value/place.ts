// Where a value that has no label stands: a selector made of what a page keeps from one record to the next.
import { queryAll } from "../dom/dom";
import { isVisible } from "../dom/visibility";

const DEPTH = 8;
const MAX_CLASSES = 3;
const MAX_LENGTH = 1000;
/** Names that were generated, or that tell a passing state. */
const PASSING = /\d|[^\w-]|^(css|sc|is|has)-|(^|[-_])(active|hover(ed)?|focus(ed)?|selected|open|odd|even|unread)$/;

const shownAt = (selector: string): HTMLElement[] => queryAll(selector).filter(isVisible);

const hasLastingId = (el: HTMLElement): boolean => el.id !== "" && !PASSING.test(el.id);

function stepTo(el: HTMLElement): string {
  const tag = CSS.escape(el.localName);
  if (hasLastingId(el)) return `${tag}#${CSS.escape(el.id)}`;
  const classes = [...el.classList].filter((name) => !PASSING.test(name)).slice(0, MAX_CLASSES);
  return [tag, ...classes.map((name) => CSS.escape(name))].join(".");
}

function numberOf(el: HTMLElement): number {
  const siblings = [...(el.parentNode?.children ?? [])];
  return siblings.filter((other) => other.localName === el.localName).indexOf(el) + 1;
}

/** Undefined where no selector tells it from the others, as in two shadow roots of one kind. */
export function placeOf(el: HTMLElement): string | undefined {
  if (el.matches("h1") && shownAt("h1").length === 1) return "h1";
  const line = [el];
  for (
    let at = el;
    !hasLastingId(at) && at.parentElement && at.parentElement !== document.body;
    at = at.parentElement
  ) {
    line.push(at.parentElement);
  }
  const steps = line.map(stepTo);
  const rivals = (depth: number) => shownAt(selector(depth)).filter((other) => other !== el);
  const selector = (depth: number) => steps.slice(0, depth).reverse().join(" > ");
  let depth = Math.min(DEPTH, steps.length);
  while (rivals(depth).length > 0 && depth < steps.length) depth++;
  // A number is given only where another's way parts from its own.
  for (const [i, at] of line.entries()) {
    const parts = rivals(depth).some((other) => at.parentNode?.contains(other) && !at.contains(other));
    if (parts) steps[i] += `:nth-of-type(${numberOf(at)})`;
  }
  return rivals(depth).length === 0 && selector(depth).length <= MAX_LENGTH ? selector(depth) : undefined;
}

/** The element's own classes may change with its value, as a badge's colour does. Then one of them is enough. */
export function elementsAt(place: string): HTMLElement[] {
  if (!CSS.supports(`selector(${place})`)) return [];
  const exact = shownAt(place);
  if (exact.length > 0) return exact;
  return shownAt(
    place.replace(/( > [\w-]+)((?:\.[\w-]+){2,})$/, (_, tag, classes) => `${tag}:is(${classes.match(/\.[\w-]+/g)})`),
  );
}
