import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { twMerge } from "tailwind-merge";
import { Spinner } from "./feedback";

const variants = {
  primary: "bg-primary text-primary-foreground hover:bg-accent-foreground",
  outline: "border bg-card hover:bg-muted",
  ghost: "text-muted-foreground hover:bg-muted hover:text-foreground",
  destructive: "bg-destructive text-background hover:bg-destructive/90",
};

const sizes = { normal: "h-9 px-3.5", small: "h-8 px-2.5 text-[13px]", icon: "size-8" };

interface Look {
  variant?: keyof typeof variants;
  size?: keyof typeof sizes;
  className?: string;
}

/** Also dresses a link as a button. */
export function buttonClass({ variant = "outline", size = "normal", className }: Look = {}): string {
  return twMerge(
    "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-lg font-medium transition-colors disabled:pointer-events-none disabled:opacity-45",
    variants[variant],
    sizes[size],
    className,
  );
}

type ButtonProps = ComponentProps<"button"> & Look & { icon?: LucideIcon; busy?: boolean };

/** A busy button stays enabled, so that it keeps the keyboard's focus. It keeps its width too. */
export function Button({ variant, size, className, icon: Icon, busy, children, ...props }: ButtonProps) {
  const covered = busy && !Icon;
  const look = buttonClass({ variant, size, className: twMerge(covered && "relative", className) });
  return (
    <button type="button" aria-busy={busy} className={look} {...props}>
      {covered ? (
        <>
          <span className="opacity-0">{children}</span>
          <span className="absolute">
            <Spinner />
          </span>
        </>
      ) : (
        <>
          {busy ? <Spinner /> : Icon && <Icon />}
          {children}
        </>
      )}
    </button>
  );
}

export function IconButton({ label, ...props }: ButtonProps & { label: string }) {
  return <Button variant="ghost" size="icon" aria-label={label} title={label} {...props} />;
}
