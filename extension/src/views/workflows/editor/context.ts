// What every step of a list shares, however deep it lies.
import { createContext, use } from "react";
import type { NewRun, Parameter, RunReport, Step, StepOutcome, Workflow } from "../../../gen/api/types.gen";
import type { Known, Seen } from "./known";

export interface Mistake {
  number: string;
  message: string;
}

export interface Editing {
  /** The number of the step whose form is open. */
  open?: string;
  mistake?: Mistake;
  setOpen(number?: string): void;
  /** A change within one step's form. Those that follow one another are undone together. */
  type(number: string, steps: Step[]): void;
  /** A change of which steps there are, or of their order. */
  reshape(steps: Step[], more?: { open?: string; params?: Parameter[]; note?: string }): void;
  /** For work whose dialog has closed, so that its failure is still shown. */
  attempt(work: () => Promise<void>): void;
  /** What pointing at the page has shown. */
  pointedAt: Seen;
  /** Keeps more of that, as examples for the menus. */
  see(seen: Seen): void;
}

export interface Shown {
  /** With its edits, if it is being edited. */
  workflow: Workflow;
  ownBrowserId?: string;
  seen: Seen;
  /** Of the last run. */
  report?: RunReport;
  /** What came of each step in it. A step that has been edited since has none. */
  outcomes?: Map<Step, StepOutcome>;
  onRun?: (manner: Pick<NewRun, "from" | "stepwise">) => void;
  editing?: Editing;
}

/** Of each part of a step's form. */
export interface FieldsProps {
  step: Step;
  number: string;
  known: Known[];
  change(fields: Partial<Step>): void;
}

export const ShownContext = createContext<Shown | undefined>(undefined);

export function useShown(): Shown {
  const shown = use(ShownContext);
  if (!shown) throw new Error("A step is shown outside its workflow.");
  return shown;
}

export function useEditing(): Shown & Editing {
  const { editing, ...shown } = useShown();
  if (!editing) throw new Error("A step is edited outside the editor.");
  return { ...shown, ...editing };
}
