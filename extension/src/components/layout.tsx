import { ChevronRight } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { twMerge } from "tailwind-merge";
import icon from "./logo.svg";

export function Logo({ className }: { className: string }) {
  return <img src={icon} alt="" className={className} />;
}

export function Card({ className, ...props }: ComponentProps<"section">) {
  return <section className={twMerge("space-y-3 rounded-xl border bg-card p-4", className)} {...props} />;
}

/** A view that scrolls, under its title. */
export function Page(props: { title: string; hint?: string; actions?: ReactNode; children: ReactNode }) {
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto max-w-3xl space-y-4 p-4 md:p-8">
        <header className="flex flex-wrap items-end justify-between gap-3">
          <div className="min-w-0">
            <h1 className="text-lg font-semibold tracking-tight md:text-2xl">{props.title}</h1>
            {props.hint && <p className="mt-1 text-muted-foreground">{props.hint}</p>}
          </div>
          {props.actions && <div className="flex flex-wrap gap-2">{props.actions}</div>}
        </header>
        {props.children}
      </div>
    </div>
  );
}

/** A whole screen for one thing that comes before the views, such as logging in. */
export function Doorway({ title, intro, children }: { title: string; intro?: string; children?: ReactNode }) {
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-4 p-5 pb-16">
      <Logo className="size-12" />
      <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
      {intro && <p className="-mt-2 text-muted-foreground">{intro}</p>}
      {children}
    </main>
  );
}

/** Its content is made only while it is open. */
export function Disclosure(props: { summary: ReactNode; className?: string; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className={twMerge("flex items-center gap-2 rounded-md py-1", props.className)}>
        {props.summary}
        <ChevronRight className={twMerge("size-3.5 text-muted-foreground transition-transform", open && "rotate-90")} />
      </summary>
      {open && props.children}
    </details>
  );
}
