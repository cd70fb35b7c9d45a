/** What a page shows, across its frames. */
export interface PageText {
  /** The top document's tag. */
  doc: string;
  url: string;
  title: string;
  /** In the order of the page. */
  lines: string[];
  /** The first line on screen. */
  anchor: number;
  /** The lines of open dialogs and menus, one group for each. */
  popups: number[][];
  /** Grows when the page has drawn the same things anew. */
  redraws: number;
}
