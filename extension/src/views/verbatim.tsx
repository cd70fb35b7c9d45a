/** A page's or a model's text, exactly as it is. It takes the focus, so that the keyboard can scroll it. */
export function Verbatim({ note, children }: { note?: string; children: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <pre tabIndex={0} className="my-1 max-h-64 overflow-y-auto whitespace-pre-wrap rounded-lg bg-muted p-2.5 text-xs">
      {note && <span className="mb-1.5 block text-muted-foreground">{note}</span>}
      {children}
    </pre>
  );
}
