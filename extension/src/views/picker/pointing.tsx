import { Crosshair, Maximize2, Minimize2 } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { Button } from "../../components/button";
import { Dialog } from "../../components/dialog";
import { Alert } from "../../components/feedback";
import { t } from "../../i18n";
import { MOVES, type Move, type Wanted } from "../../shared/picking";
import { type Pointed, Pointer } from "./pointer";

interface Props {
  wanted: Wanted;
  title: string;
  onCancel: () => void;
  /** Takes a pick at once. */
  onPick?: (pointed: Pointed) => void;
  /** Or asks about it, while the user may still point at something else. */
  children?: (pointed: Pointed) => ReactNode;
}

/** The dialog that is open while the user points at the page. */
export function Pointing({ wanted, title, onCancel, onPick, children }: Props) {
  const pointer = useRef<Pointer>(undefined);
  const [usable, setUsable] = useState(true);
  const [highlighted, setHighlighted] = useState("");
  const [picks, setPicks] = useState<{ last?: Pointed; count: number }>({ count: 0 });
  const cancel = useEffectEvent(onCancel);
  const take = useEffectEvent((last: Pointed) => {
    onPick?.(last);
    setPicks(({ count }) => ({ last, count: count + 1 }));
  });
  useEffect(() => {
    const own = new Pointer(wanted, {
      onPage: setUsable,
      onHighlight: setHighlighted,
      onPick: (pointed) => take(pointed),
      onCancel: () => cancel(),
    });
    pointer.current = own;
    return () => own.end();
  }, [wanted]);

  function onKey(event: KeyboardEvent) {
    const move = MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    pointer.current?.move(move);
  }
  const retake = (move: Move) => () => {
    pointer.current?.move(move);
    pointer.current?.move("take");
  };
  const asked = picks.last && children?.(picks.last);
  return (
    <Dialog title={title} onClose={onCancel}>
      {() => (
        <>
          <Alert tone="warning">{!usable && t("pick.noPage")}</Alert>
          <button
            type="button"
            onKeyDown={onKey}
            className="flex w-full items-start gap-2.5 rounded-lg bg-accent p-3 text-left"
          >
            <Crosshair className="mt-0.5 text-accent-foreground" />
            <span className="min-w-0 flex-1 space-y-1">
              <span className="block font-medium">{t(asked ? "pick.again" : `pick.${wanted}.hint`)}</span>
              {!asked && <span className="block text-xs text-muted-foreground">{t("pick.keys")}</span>}
              <span aria-live="polite" className={asked ? "sr-only" : "block h-5 truncate"}>
                {highlighted}
              </span>
            </span>
          </button>
          {asked ? (
            <>
              <div className="flex flex-wrap gap-2">
                <Button size="small" icon={Maximize2} onClick={retake("wider")}>
                  {t("pick.wider")}
                </Button>
                <Button size="small" icon={Minimize2} onClick={retake("narrower")}>
                  {t("pick.narrower")}
                </Button>
              </div>
              <div key={picks.count}>{asked}</div>
            </>
          ) : (
            <div className="flex justify-end">
              <Button onClick={onCancel}>{t("cancel")}</Button>
            </div>
          )}
        </>
      )}
    </Dialog>
  );
}

export function DialogButtons({ label, busy, onCancel }: { label?: string; busy?: boolean; onCancel: () => void }) {
  return (
    <div className="flex justify-end gap-2">
      <Button onClick={onCancel}>{t("cancel")}</Button>
      {label && (
        <Button type="submit" variant="primary" busy={busy}>
          {label}
        </Button>
      )}
    </div>
  );
}
