// The words in identifiers and file names. Released names are made of them, so the list of noise is frozen.

const NOISE = new Set(
  [
    "icon icons ico img image btn button link fa fas far fab solid regular glyphicon material mdi bi ui svg png gif jpg",
    "js is has wrapper wrap container inner outer item small large sm md lg xl default primary secondary state corner all",
    "active selected hover focus focused open clicked disabled flex inline block text white black lucide www com html div span",
  ].flatMap((words) => words.split(" ")),
);

export const fileName = (address: string | null): string =>
  address?.startsWith("data:") ? "" : (/([\w-]+)(\.\w+)?\/?(["')?]|$)/.exec(address ?? "")?.[1] ?? "");

/** Up to three telling words of an identifier, a class list or a file name. */
export function wordsIn(source: string | null): string {
  const words = (source ?? "")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter((word) => /^([a-z]{3,}\d?|ok|up|go|no|to|id)$/.test(word) && !NOISE.has(word));
  return [...new Set(words)].slice(0, 3).join(" ");
}

const GENERATED_ID = /[a-z][A-Z]{2}|\d[A-Za-z]|[:«]|^_r_|^(mui|rc|react|radix|ember|ext|mantine|headlessui)[-_\d]/;

/** The words of an id, unless a library has made it up. */
export const idWords = (id: string): string => (GENERATED_ID.test(id) ? "" : wordsIn(id));
