/** "Loading…" and "Saving..." say nothing once they have gone. */
export const isUnderWay = ({ text, error }: { text: string; error?: boolean }): boolean =>
  !error && /(…|\.\.\.)$|^loading\b/i.test(text);
