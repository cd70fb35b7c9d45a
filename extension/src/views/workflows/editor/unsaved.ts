// Edits that are not saved yet. They outlast leaving the editor, and closing the panel.

import { useState } from "react";
import type { Workflow } from "../../../gen/api/types.gen";
import { personsStorage } from "../../../state/person";

const keyOf = (id: string): string => `unsaved workflow ${id}`;

function stored(id: string): Workflow | undefined {
  const text = personsStorage.getItem(keyOf(id));
  return text ? (JSON.parse(text) as Workflow) : undefined;
}

/** An editor that was opened and left untouched is not opened again. */
export function useUnsaved(saved: Workflow): [Workflow | undefined, (edited: Workflow | undefined) => void] {
  const [edited, setEdited] = useState(() => stored(saved.id));
  const keep = (next: Workflow | undefined) => {
    setEdited(next);
    if (next && next !== saved) personsStorage.setItem(keyOf(saved.id), JSON.stringify(next));
    else personsStorage.removeItem(keyOf(saved.id));
  };
  return [edited, keep];
}
