// Reads a key or a chord as models write them.

import type { Stroke } from "../../page/act/synthetic";
import { quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";

const ALT = 1;
export const CONTROL = 2;
export const META = 4;
export const SHIFT = 8;

const MODIFIERS = new Map(
  Object.entries({
    alt: ALT,
    option: ALT,
    control: CONTROL,
    ctrl: CONTROL,
    meta: META,
    cmd: META,
    command: META,
    shift: SHIFT,
  }),
);

const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, i) => [`F${i + 1}`, 112 + i])),
};

const ALIASES = new Map(
  Object.entries({ return: "enter", esc: "escape", del: "delete", pgup: "pageup", pgdn: "pagedown", ctrl: "control" }),
);

/** A US keyboard's other keys: the plain and the shifted character, the code and the key code. */
const PUNCTUATION: [string, string, number][] = [
  [" ", "Space", 32],
  [";:", "Semicolon", 186],
  ["=+", "Equal", 187],
  [",<", "Comma", 188],
  ["-_", "Minus", 189],
  [".>", "Period", 190],
  ["/?", "Slash", 191],
  ["`~", "Backquote", 192],
  ["[{", "BracketLeft", 219],
  ["\\|", "Backslash", 220],
  ["]}", "BracketRight", 221],
  ["'\"", "Quote", 222],
  ...[..."0123456789"].map((digit, i): [string, string, number] => [digit + ")!@#$%^&*("[i], `Digit${digit}`, 48 + i]),
];

/** What the browser does for Control or Meta and a key, unless the page takes the chord. A capital is with Shift. */
const COMMANDS: Record<string, string> = {
  a: "selectAll",
  c: "copy",
  x: "cut",
  v: "paste",
  z: "undo",
  y: "redo",
  Z: "redo",
};

export function characterStroke(character: string): Stroke {
  const typed = { key: character, text: character, modifiers: 0 };
  if (/^[a-z]$/i.test(character)) {
    const capital = character.toUpperCase();
    return {
      ...typed,
      code: `Key${capital}`,
      keyCode: capital.charCodeAt(0),
      modifiers: character === capital ? SHIFT : 0,
    };
  }
  const [, code = "", keyCode = 0] = PUNCTUATION.find(([characters]) => characters.includes(character)) ?? [];
  return { ...typed, code, keyCode };
}

function namedStroke(written: string): Stroke | undefined {
  const bare = written
    .toLowerCase()
    .replace(/[ _]/g, "")
    .replace(/^(.+)arrow$/, "$1");
  if (bare === "space" || bare === "spacebar") return characterStroke(" ");
  const name = ALIASES.get(bare) ?? bare;
  const key = Object.keys(KEY_CODES).find((known) => [name, `arrow${name}`].includes(known.toLowerCase()));
  return key
    ? { key, code: key, keyCode: KEY_CODES[key] ?? 0, modifiers: 0, text: key === "Enter" ? "\r" : undefined }
    : undefined;
}

export function parseKey(chord: string): Stroke {
  let [rest, modifiers] = [chord.trim() || chord.replace("\n", "Enter").replace("\t", "Tab"), 0];
  for (;;) {
    const [, word = "", after = ""] = /^(\w+)\s*[+-]\s*(.+)$/.exec(rest) ?? [];
    const bit = MODIFIERS.get(word.toLowerCase());
    if (!bit) break;
    [rest, modifiers] = [after, modifiers | bit];
  }
  const character = modifiers & SHIFT ? rest.toUpperCase() : modifiers ? rest.toLowerCase() : rest;
  const stroke = [...rest].length === 1 ? characterStroke(character) : namedStroke(rest);
  if (!stroke) {
    throw new Refusal(
      "arguments",
      `${quote(chord)} is not a key. Give one such as Enter, Tab, Escape, ArrowDown or Control+a. To type text, use fill_input.`,
    );
  }
  const shortcut = (modifiers & ~SHIFT) !== 0;
  const command = [CONTROL, META].includes(modifiers & ~SHIFT) ? COMMANDS[stroke.key] : undefined;
  return { ...stroke, modifiers: modifiers | stroke.modifiers, text: shortcut ? undefined : stroke.text, command };
}
