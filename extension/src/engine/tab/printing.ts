// Keeps the print dialog shut while a tab is worked, since it stops the page and only a person can answer it.

/** The function by which a page tells the debugger that it wanted to print. */
export const BINDING = "errandPrints";

/**
 * Runs in the page's own world, so it can use nothing from outside itself. What it changes outlasts the debugger, so
 * printing is held back only in a document's first moments, and while the page script says that an action is under way.
 */
function holdPrinting(binding: string): void {
  const youngUntil = Date.now() + 5000;
  const tell: unknown = Reflect.get(window, binding);
  if (typeof tell !== "function") return;
  Reflect.deleteProperty(window, binding);
  const isWorked = (): boolean => {
    const ask = (at: Window | null) => at?.dispatchEvent(new Event("errand-print", { cancelable: true })) === false;
    return Date.now() < youngUntil || ask(window) || (frameElement !== null && ask(parent));
  };
  const hold = (view: Window): void => {
    view.print = new Proxy(view.print, { apply: (print) => (isWorked() ? tell("") : print.call(view)) });
  };
  hold(window);
  // A window that is opened only to be printed has no debugger yet.
  window.open = new Proxy(window.open, {
    apply(open, self, args) {
      const opened: Window | null = Reflect.apply(open, self, args);
      try {
        if (opened) hold(opened);
      } catch {
        // it is another site's
      }
      return opened;
    },
  });
}

export const PRINT_HOLD = `(${holdPrinting})(${JSON.stringify(BINDING)})`;
