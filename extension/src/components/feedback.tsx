import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { twMerge } from "tailwind-merge";
import { t } from "../i18n";

const tones = {
  neutral: { icon: Info, text: "text-muted-foreground", box: "bg-muted" },
  accent: { icon: Info, text: "text-accent-foreground", box: "bg-accent" },
  success: { icon: CircleCheck, text: "text-success", box: "bg-success/10" },
  warning: { icon: TriangleAlert, text: "text-warning", box: "bg-amber-400/15" },
  error: { icon: CircleAlert, text: "text-destructive", box: "bg-destructive/10" },
};

export type Tone = keyof typeof tones;

export function Spinner() {
  return <LoaderCircle className="motion-safe:animate-spin" />;
}

export function Loading({ children = t("loading") }: { children?: ReactNode }) {
  return (
    <p role="status" className="flex items-center justify-center gap-2 p-6 text-muted-foreground">
      <Spinner /> {children}
    </p>
  );
}

/** Shows nothing when it has nothing to say, so an optional error can be handed straight to it. */
export function Alert(props: { tone?: Tone; title?: string; className?: string; children?: ReactNode }) {
  const { tone = "error", title, className, children } = props;
  const { icon: Icon, text, box } = tones[tone];
  if (!title && !children) return null;
  return (
    <div
      role={tone === "error" ? "alert" : "status"}
      className={twMerge("flex gap-2.5 rounded-lg p-3", box, className)}
    >
      <Icon className={twMerge("mt-0.5", text)} />
      <div className="min-w-0 flex-1 space-y-1.5">
        {title && <p className="font-medium">{title}</p>}
        {children}
      </div>
    </div>
  );
}

export function Badge({ tone = "neutral", dot, children }: { tone?: Tone; dot?: boolean; children: ReactNode }) {
  const shape = "inline-flex min-h-5 shrink-0 items-center gap-1.5 rounded-full px-2 py-0.5 text-xs font-medium";
  return (
    <span className={twMerge(shape, tones[tone].text, tones[tone].box)}>
      {dot && <span className="size-1.5 rounded-full bg-current" />}
      {children}
    </span>
  );
}

export function Empty(props: { icon: LucideIcon; title: string; hint: string; children?: ReactNode }) {
  return (
    <div className="mx-auto flex max-w-sm flex-col items-center gap-2 px-4 py-10 text-center">
      <span className="mb-1 rounded-2xl bg-accent p-3 text-accent-foreground">
        <props.icon className="size-6" />
      </span>
      <h2 className="text-base font-semibold">{props.title}</h2>
      <p className="mb-2 text-muted-foreground">{props.hint}</p>
      {props.children}
    </div>
  );
}
