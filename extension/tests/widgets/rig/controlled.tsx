// Draws a React widget whose value the page keeps, as applications do.
import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

export function controlled<Value>(
  initial: Value,
  draw: (value: Value, set: (value: Value) => void) => ReactNode,
  report: (value: Value) => unknown = (value) => value,
) {
  return (root: HTMLElement) => {
    let held = initial;
    function Widget() {
      const [value, set] = useState(initial);
      held = value;
      return draw(value, set);
    }
    flushSync(() => createRoot(root).render(<Widget />));
    return () => report(held);
  };
}
