import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { t } from "../i18n";
import { useAction } from "../lib/use-action";
import { Button, IconButton } from "./button";
import { Alert } from "./feedback";

/** A modal that is open for as long as it is rendered. `children` gets the function that closes it. */
export function Dialog(props: { title: string; onClose: () => void; children: (close: () => void) => ReactNode }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);
  // Its view may have gone while it waited for the hub, and must not find it open again.
  const close = () => (dialog.current ? dialog.current.close() : props.onClose());
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      // React also passes up the closing of a dialog within this one.
      onClose={({ target, currentTarget }) => target === currentTarget && props.onClose()}
      className="m-auto w-lg max-w-[calc(100vw-1.5rem)] rounded-2xl border bg-card p-5 text-foreground shadow-xl backdrop:bg-black/50"
    >
      <h2 id={titleId} className="mb-3 pr-8 text-base font-semibold">
        {props.title}
      </h2>
      <div className="space-y-4">{props.children(close)}</div>
      <IconButton label={t("close")} icon={X} onClick={close} className="absolute top-4 right-3" />
    </dialog>
  );
}

interface Confirmation {
  label: string;
  title: string;
  hint: string;
  onConfirm: () => Promise<unknown>;
}

/** A button for what cannot be undone: it asks first. */
export function ConfirmButton(props: Confirmation) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button size="small" className="text-destructive" onClick={() => setAsking(true)}>
        {props.label}
      </Button>
      {asking && <ConfirmDialog {...props} onClose={() => setAsking(false)} />}
    </>
  );
}

export function ConfirmDialog({ label, title, hint, onConfirm, onClose }: Confirmation & { onClose: () => void }) {
  const { busy, error, run } = useAction();
  return (
    <Dialog title={title} onClose={onClose}>
      {(close) => (
        <>
          <p className="text-muted-foreground">{hint}</p>
          <Alert>{error}</Alert>
          <div className="flex justify-end gap-2">
            <Button onClick={close}>{t("cancel")}</Button>
            <Button variant="destructive" busy={busy} onClick={() => run(() => onConfirm().then(close))}>
              {label}
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}
