import type { ReactNode } from "react";

/** Names beside their values. */
export function Facts({ children }: { children: ReactNode }) {
  return (
    <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-3 gap-y-1 text-[13px] empty:hidden">
      {children}
    </dl>
  );
}

export function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt className="break-words text-muted-foreground">{name}</dt>
      <dd className="max-h-28 overflow-y-auto whitespace-pre-wrap wrap-anywhere [unicode-bidi:plaintext]">
        {children}
      </dd>
    </>
  );
}
