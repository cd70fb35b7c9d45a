// Edits that are not saved yet. They outlast leaving the editor, and closing the panel.

import { useState } from "react";
import type { Workflow } from "../../../gen/api/types.gen";
import { personsStorage } from "../../../state/person";

const keyOf = (id: string): string => `unsaved workflow ${id}`;

/** The name is held only once it is edited: a new name makes no new version, so the hub would not see a clash. */
type Unsaved = Omit<Workflow, "name"> & { name?: string };

function stored(id: string): Unsaved | undefined {
  const text = personsStorage.getItem(keyOf(id));
  return text ? (JSON.parse(text) as Unsaved) : undefined;
}

/** An editor that was opened and left untouched is not opened again. */
export function useUnsaved(saved: Workflow): [Workflow | undefined, (edited: Workflow | undefined) => void] {
  const [edited, setEdited] = useState(() => stored(saved.id));
  const keep = (next: Workflow | undefined) => {
    const held = next && { ...next, name: next.name === saved.name ? undefined : next.name };
    setEdited(held);
    if (next && next !== saved) personsStorage.setItem(keyOf(saved.id), JSON.stringify(held));
    else personsStorage.removeItem(keyOf(saved.id));
  };
  return [edited && { ...edited, name: edited.name ?? saved.name }, keep];
}
