// The dialogs that are open for a caller who awaits their answer. The panel's shell shows them.
import type { ReactNode } from "react";
import { create } from "zustand";

interface Asking {
  id: string;
  dialog: ReactNode;
}

export const useAsking = create<{ open: Asking[] }>(() => ({ open: [] }));

/** Shows a dialog until it answers. It answers nothing when it is cancelled. */
export function ask<Answer>(show: (answer: (given?: Answer) => void) => ReactNode): Promise<Answer | undefined> {
  const id = crypto.randomUUID();
  const focused = document.activeElement as HTMLElement | null;
  return new Promise((resolve) => {
    const dialog = show((given) => {
      useAsking.setState(({ open }) => ({ open: open.filter((one) => one.id !== id) }));
      setTimeout(() => document.activeElement === document.body && focused?.focus());
      resolve(given);
    });
    useAsking.setState(({ open }) => ({ open: [...open, { id, dialog }] }));
  });
}
