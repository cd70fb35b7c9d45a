// What the recorder tells the worker, and how it describes a control.
import type { RecordedAction } from "../../gen/api/types.gen";
import { controlsIn, fold, sameKind } from "../../shared/markup";
import { controlOf } from "../dom/handles";
import { snapshot } from "../read/snapshot";
import { type Heard, watchMessages } from "../receipt/watch-messages";
import { describe } from "../target/find-element";
import { asksForLogin, meanings } from "../target/meaning";
import { settingOf } from "../target/setting";

export type Described = NonNullable<RecordedAction["elements"]>[number];

/** An action, or news of the one with that key. */
export interface Observed {
  key: string;
  action?: Omit<RecordedAction, "before">;
  /** With an action: the key of an earlier one that was only its beginning. */
  replaces?: string;
  /** With an action: the messages and the plain lines that were there before it. */
  heard?: Heard;
  lines?: string[];
  /** It only typed. */
  typing?: boolean;
  /** The page has finished handling it, which a dialog may have held up. */
  handled?: boolean;
  /** The lines that have appeared since. */
  shows?: string[];
  /** The focus has gone into a frame, which may have been made or rewritten since recording began. */
  inFrame?: boolean;
}

export const newKey = (): string => `by hand ${Date.now()} ${Math.random()}`;

export const tell = (observed: Observed): void => void chrome.runtime.sendMessage({ observed }).catch(() => undefined);

/** Tells of an action before the page gets it, and watches for what the page says to it. */
export const tellAction = (observed: Observed): void => tell({ ...observed, heard: watchMessages(observed.key) });

export interface Seen {
  el: HTMLElement;
  element: Described;
  lines: string[];
}

/** The reading comes first: it is what makes a guessed control one. */
export function see(find: () => HTMLElement): Seen {
  const { lines } = snapshot();
  const el = find();
  const { handle, ...element } = describe(controlOf(el).handle);
  const namesakes = lines
    .flatMap(controlsIn)
    .filter(({ role, name }) => sameKind(role, element.role) && fold(name) === fold(element.name));
  const [meaning] = meanings([...new Set([handle, ...namesakes.map((control) => control.handle)])]);
  const described = { ...element, ref: 0, setting: settingOf(handle), meaning: { ...meaning, login: asksForLogin() } };
  return { element: described, el, lines };
}
