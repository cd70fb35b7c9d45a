// The layer over the page that everything of the overlay is drawn in. Its shadow root is closed to the page.
import { OVERLAY_TAG } from "../dom/dom";
import css from "./overlay.css?inline";

let parts: { host: HTMLElement; layer: HTMLElement } | undefined;

export function piece(className: string, parent: ParentNode, tag = "div"): HTMLElement {
  const el = document.createElement(tag);
  el.className = className;
  parent.append(el);
  return el;
}

function build(): NonNullable<typeof parts> {
  const host = document.createElement(OVERLAY_TAG);
  host.popover = "manual";
  const root = host.attachShadow({ mode: "closed" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [sheet];
  return { host, layer: piece("layer", root) };
}

/** The layer, put on top. Everything outside a modal dialog is inert, so while one is open the layer lives in it. */
export function layer(): HTMLElement {
  parts ??= build();
  const home = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.documentElement;
  if (parts.host.parentNode !== home) home.append(parts.host);
  if (!parts.host.matches(":popover-open")) parts.host.showPopover();
  return parts.layer;
}

/** Removes a piece, and the layer with the last one. */
export function discard(el: Element): void {
  el.remove();
  if (parts?.layer.childElementCount === 0) parts.host.remove();
}

/** Says whether there was anything to hide or show. */
export function setLayerHidden(hidden: boolean): boolean {
  if (parts) parts.layer.hidden = hidden;
  return parts?.host.isConnected === true;
}
