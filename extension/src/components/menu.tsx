import { Ellipsis, type LucideIcon } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { Button, IconButton } from "./button";

export interface MenuItem {
  label: string;
  icon: LucideIcon;
  destructive?: boolean;
  onChoose: () => void;
}

/** A button that opens a few commands. The focus returns to it, so a dialog that one of them opens gives it back. */
export function Menu({ label, items, busy }: { label: string; items: MenuItem[]; busy?: boolean }) {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!open) return;
    list.current?.scrollIntoView({ block: "nearest" });
    list.current?.querySelector("button")?.focus();
  }, [open]);

  function close() {
    setOpen(false);
    opener.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    const buttons = [...(list.current?.querySelectorAll("button") ?? [])];
    const at = buttons.indexOf(event.target as HTMLButtonElement);
    const to = { ArrowDown: (at + 1) % buttons.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (to !== undefined) buttons.at(to)?.focus();
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  }

  return (
    <div className="relative">
      <IconButton
        ref={opener}
        label={label}
        icon={Ellipsis}
        busy={busy}
        aria-haspopup="menu"
        aria-expanded={open}
        onMouseDown={(event) => open && event.preventDefault()}
        onClick={() => (open ? close() : setOpen(true))}
      />
      {open && (
        <div
          ref={list}
          role="menu"
          aria-label={label}
          className="absolute top-full right-0 z-10 mt-1 flex w-max max-w-[75vw] scroll-mb-24 flex-col rounded-xl border bg-card p-1 shadow-lg"
          onKeyDown={onKeyDown}
          // Safari does not focus a button that is pressed, and the menu would close before the click.
          onMouseDown={(event) => event.preventDefault()}
          onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || setOpen(false)}
        >
          {items.map(({ label, icon, destructive, onChoose }) => (
            <Button
              key={label}
              role="menuitem"
              tabIndex={-1}
              variant="ghost"
              size="small"
              icon={icon}
              className={`h-auto min-h-8 justify-start gap-2 py-1 text-left font-normal whitespace-normal -outline-offset-2 ${destructive ? "text-destructive" : "text-foreground"}`}
              onClick={() => {
                close();
                onChoose();
              }}
            >
              {label}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
