// The page's side of a widget. It is bundled into each page.

/** Draws a widget, and returns how to ask the library what the widget holds. */
type Mount = (root: HTMLElement) => (() => unknown) | Promise<() => unknown>;

declare global {
  interface Window {
    widgetValue?: () => unknown;
  }
}

/** Draws the one of these widgets that the page's address names. */
export async function offer(widgets: Record<string, Mount>): Promise<void> {
  const name = new URLSearchParams(location.search).get("widget") ?? "";
  const mount = widgets[name];
  if (!mount) throw new Error(`This page has no widget "${name}".`);
  window.widgetValue = await mount(document.body.appendChild(document.createElement("main")));
}
