import { createElement, type ReactNode } from "react";

/** Holds what may be wider than the view. It takes the focus, so that the arrow keys can scroll it. */
export function Sideways({ as = "div", children }: { as?: "div" | "pre"; children: ReactNode }) {
  return createElement(as, { tabIndex: 0, className: "overflow-x-auto -outline-offset-2" }, children);
}
