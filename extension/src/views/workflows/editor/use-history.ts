import { useRef, useState } from "react";

const REMEMBERED = 100;

/** Makes changes undoable. Those that follow one another with the same `run` are undone together. */
export function useHistory<State>(state: State, setState: (state: State) => void) {
  const [past, setPast] = useState<State[]>([]);
  const lastRun = useRef<string>(undefined);
  function change(next: State, run?: string) {
    if (run === undefined || run !== lastRun.current) setPast([...past, state].slice(-REMEMBERED));
    lastRun.current = run;
    setState(next);
  }
  function undo() {
    lastRun.current = undefined;
    setState(past.at(-1) ?? state);
    setPast(past.slice(0, -1));
  }
  return { change, undo, canUndo: past.length > 0, past };
}
