// The flat tree: the DOM as it is drawn, through slots and through open and closed shadow roots.
// Nothing here uses instanceof, which fails for a node that was first reached from another frame.

const SHADOW_HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);

export const OVERLAY_TAG = "errand-overlay";

export const isElement = (node: Node): node is HTMLElement => node.nodeType === Node.ELEMENT_NODE;

export const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;

export function is<Tag extends keyof HTMLElementTagNameMap>(el: Element, tag: Tag): el is HTMLElementTagNameMap[Tag] {
  return el.localName === tag;
}

export const isFrame = (el: Element): el is HTMLIFrameElement => el.localName === "iframe" || el.localName === "frame";

export function shadowOf(el: Element): ShadowRoot | null {
  const tag = el.localName;
  if (!SHADOW_HOSTS.has(tag) && (!tag.includes("-") || tag === OVERLAY_TAG || !("offsetTop" in el))) return null;
  return el.shadowRoot ?? chrome.dom.openOrClosedShadowRoot(el as HTMLElement);
}

const styles = new WeakMap<Element, CSSStyleDeclaration>();

/** As getComputedStyle, for a pass over many elements. A computed style is live, so one for each element is enough. */
export function styleOf(el: Element): CSSStyleDeclaration {
  let style = styles.get(el);
  if (!style) {
    style = getComputedStyle(el);
    styles.set(el, style);
  }
  return style;
}

export function childrenOf(el: Element): Node[] {
  if (is(el, "slot")) {
    const assigned = el.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const children: Node[] = [];
  for (let child = (shadowOf(el) ?? el).firstChild; child; child = child.nextSibling) children.push(child);
  return is(el, "details") && !el.open
    ? children.filter((child) => isElement(child) && is(child, "summary"))
    : children;
}

/** The elements that are drawn inside an element, in order. */
export function flatDescendants(el: Element, found: HTMLElement[] = []): HTMLElement[] {
  for (const child of childrenOf(el).filter(isElement)) {
    found.push(child);
    flatDescendants(child, found);
  }
  return found;
}

function slotOf(el: Element): HTMLSlotElement | undefined {
  const root = el.parentElement && shadowOf(el.parentElement);
  return root ? [...root.querySelectorAll("slot")].find((slot) => slot.name === el.slot) : undefined;
}

export function parentOf(el: Element): HTMLElement | null {
  return slotOf(el) ?? el.parentElement ?? ((el.parentNode as ShadowRoot | null)?.host as HTMLElement) ?? null;
}

/** The element and then its ancestors. */
export function lineage(el: Element | null): HTMLElement[] {
  const line: HTMLElement[] = [];
  for (let at = el; at; at = parentOf(at)) line.push(at as HTMLElement);
  return line;
}

export const holds = (outer: Element, inner: Element | null): boolean => lineage(inner).includes(outer as HTMLElement);

/** querySelectorAll, through shadow roots. */
export function queryAll(selector: string, root: Document | ShadowRoot | Element = document): HTMLElement[] {
  const found = [...root.querySelectorAll<HTMLElement>(selector)];
  for (const el of [...(isElement(root) ? [root] : []), ...root.querySelectorAll("*")]) {
    const shadow = shadowOf(el);
    if (shadow) found.push(...queryAll(selector, shadow));
  }
  return found;
}

function descend(step: (root: Document | ShadowRoot) => Element | null | undefined): HTMLElement | null {
  let el = step(document) ?? null;
  for (;;) {
    const shadow = el && shadowOf(el);
    const inner = shadow && step(shadow);
    if (!inner || inner.getRootNode() !== shadow) return el as HTMLElement | null;
    el = inner;
  }
}

export const focusedElement = (): HTMLElement | null => descend((root) => root.activeElement);

/** What a click at a point would reach, were the overlay not there. */
export function elementAt(x: number, y: number): HTMLElement | null {
  return descend((root) => root.elementsFromPoint(x, y).find((el) => el.localName !== OVERLAY_TAG));
}

/** The elements that an attribute such as aria-labelledby names. */
export function referenced(el: Element, attribute: string): HTMLElement[] {
  const ids = el.getAttribute(attribute);
  if (!ids) return [];
  const root = el.getRootNode() as Document;
  return ids.split(/\s+/).flatMap((id) => root.getElementById?.(id) ?? document.getElementById(id) ?? []);
}

/** Adds capturing listeners to the window, which come before the page's own. Returns their remover. */
export function intercept<Type extends keyof WindowEventMap>(
  types: Type[],
  listener: (event: WindowEventMap[Type]) => void,
  on: EventTarget = window,
): () => void {
  const controller = new AbortController();
  for (const type of types) {
    on.addEventListener(type, listener as EventListener, { capture: true, signal: controller.signal });
  }
  return () => controller.abort();
}

export function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function centreOf(el: Element): { x: number; y: number } {
  const { left, top, width, height } = el.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}
