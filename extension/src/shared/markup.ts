// The form in which text travels from a page to the worker. A control is written with a mark that holds its handle;
// the worker turns marks into refs last of all. Marks are private-use characters, which page text loses on the way.

/** Names an element for as long as its document lives: the document's tag, a colon and a number. */
export type Handle = string;

export const MARKS = /\uE000([^\uE001]*)\uE001/g;
export const CONTROLS = /\uE000([^\uE001]*)\uE001 ([\w-]+) "([^"]*)"/g;

/** Private-use glyphs of icon fonts, and characters that draw nothing. Joiners stay: scripts and emoji need them. */
const UNREADABLE = /[\p{Co}\u00AD\u200B\u200E\u200F\u202A-\u202E\u2060-\u2069\uFEFF\u{E0000}-\u{E007F}]|[^\P{Cc}\s]/gu;

export interface Control {
  handle: Handle;
  role: string;
  name: string;
}

export const docOf = (handle: Handle): string => handle.slice(0, handle.indexOf(":"));

export const readable = (text: string): string => text.replace(UNREADABLE, "");

export const squeeze = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Makes any outside text fit to stand in a line. */
export const tidy = (text: string): string => squeeze(readable(text));

export function clip(text: string, limit: number): string {
  return text.length <= limit
    ? text
    : `${text.slice(0, Math.max(limit - 1, 0)).replace(/[\uD800-\uDBFF]$|\uE000[^\uE001]*$/, "")}…`;
}

export const quote = (text: string, limit = 100): string => `"${clip(tidy(text), limit).replaceAll('"', "'")}"`;

/** Drops case, accents and the kind of quotation mark, for comparing. */
export function fold(text: string): string {
  return squeeze(
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .replace(/["‘’“”]/g, "'")
      .toLowerCase(),
  );
}

export const alphanumeric = (text: string): string => fold(text).replace(/[^\p{L}\p{N}]/gu, "");

/** A text's folded words, without its numbers and signs. */
export const letterWords = (text: string): string[] => fold(text).match(/\p{L}+/gu) ?? [];

export const label = ({ role, name }: Omit<Control, "handle">): string => `${role} "${name}"`;

const KINDS = [/^(textbox|searchbox|combobox)$/, /^(text|clickable)$/];

/** Roles that one control moves between as a page adds a listener or a list of suggestions. */
export const sameKind = (a: string, b: string): boolean =>
  a === b || KINDS.some((kind) => kind.test(a) && kind.test(b));

export const written = (control: Control): string => `\uE000${control.handle}\uE001 ${label(control)}`;

export const unmarked = (line: string): string => squeeze(line.replace(MARKS, ""));

export function controlsIn(line: string): Control[] {
  return Array.from(line.matchAll(CONTROLS), ([, handle = "", role = "", name = ""]) => ({ handle, role, name }));
}

/** The items whose text best answers to `wanted`: the same, else the same once folded, else holding it. */
export function bestMatches<T>(items: T[], wanted: string, textOf: (item: T) => string): T[] {
  const [folded, bare] = [fold(wanted), alphanumeric(wanted)];
  const spaced = (text: string) => ` ${fold(text).replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  const words = ` ${spaced(wanted).trim()} `;
  const tests: ((text: string) => boolean)[] = [
    (text) => text === wanted,
    (text) => fold(text) === folded,
    (text) => bare !== "" && alphanumeric(text) === bare,
    (text) => bare !== "" && spaced(text).includes(words),
    (text) => folded !== "" && !/^\d+$/.test(folded) && fold(text).includes(folded),
  ];
  for (const test of tests) {
    const matches = items.filter((item) => test(textOf(item)));
    if (matches.length > 0) return matches;
  }
  return [];
}
