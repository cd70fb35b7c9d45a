// What an application's file provides.
import type { Page } from "playwright-core";
import type { Definition } from "../../../src/gen/api/types.gen";
import type { Place } from "./place";

export const USER = "ops";
export const OTHER_USER = "ana";
export const PASSWORD = "plum-stone-42";

export type Values = Record<string, string>;
/** All that a job could touch, by id, read from the application's own store. */
export type Records = Record<string, Values>;
/** `grown` has more rows, in another order. `changed` differs from `seed` in the watched value. */
export type Data = "seed" | "grown" | "changed";
export type Teaching = "goal" | "hand";

export interface Site {
  port: number;
  reset(data: Data): Promise<void>;
  records(): Promise<Records>;
}

/**
 * A call of the scripted model. `on` is a part of how a reading shows the control, or several with `|` between them.
 * `near` is a text on the same line.
 */
export interface Call {
  tool: string;
  on?: string;
  near?: string;
  args?: object;
}

interface Lesson {
  start: string;
  /** It is taught logged out, so that its workflow begins with the login. */
  fromLogin?: boolean;
  /** The values that it is taught with, and changes to them that must work too. */
  values: Values;
  others: Values[];
  goal: string;
  calls: Call[];
  hand(page: Page, extract: () => Promise<void>): Promise<void>;
  /** What a user would then do in the editor. */
  edit?(taught: Definition): Definition;
  /** Matches `METHOD path body` of the request that saves, or that fetches the second page or the file. */
  request: RegExp;
}

export interface Create extends Lesson {
  name: "create";
  /** The field that tells one run's record from another's. It is also the name of a value. */
  key: string;
  /** The record that the values must make, or nothing if the application has no such record to give. */
  record(values: Values): Values | undefined;
  /** Changes to the values that must make no record. */
  invalid: Values[];
  /** A valid row of a batch. */
  row(number: number): Values;
}

/** What its `request` matches must tell one row's submission from another's. */
export interface Act extends Lesson {
  name: "act";
  picks(record: Values, values: Values): boolean;
  /** The fields of a picked record afterwards. */
  sets: Values;
}

export interface Pull extends Lesson {
  name: "pull";
  /** The texts that a record's row must hold, the first of which is its alone. Nothing, if it is not listed. */
  cells(record: Values): string[] | undefined;
}

export interface Download extends Lesson {
  name: "download";
  content(values: Values): string;
}

export interface Watch {
  name: "watch";
  start: string;
  /** The label of the value. Without one the whole page is watched, and growth would be a change. */
  part?: string;
}

export type Replayed = Create | Act | Pull | Download;

export interface Application {
  name: string;
  /** The login form's labels, and a page that shows it. */
  login: { start: string; user: string; password: string; button: string };
  /** Its session keeps where the user has been, so each run gets a new one, and only `alive` meets that state. */
  remembers?: boolean;
  start(place: Place): Promise<Site>;
  jobs: (Replayed | Watch)[];
}
