// Edits as the difference from stored values. An object within them is compared and merged field by field.

const isObject = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Those of the edits that differ from some values. An object among them keeps only its fields that differ. */
export function differing<Values extends object>(edits: Partial<Values>, from: Partial<Values>): Partial<Values> {
  const before = new Map<string, unknown>(Object.entries(from));
  const left = Object.entries(edits).flatMap(([name, value]): [string, unknown][] => {
    const old = before.get(name);
    if (!isObject(value) || !isObject(old)) return JSON.stringify(value) === JSON.stringify(old) ? [] : [[name, value]];
    const within = differing(value, old);
    return Object.keys(within).length > 0 ? [[name, within]] : [];
  });
  return Object.fromEntries(left) as Partial<Values>;
}

export function withEdits<Values extends object>(stored: Values, edits: Partial<Values>): Values {
  const before = new Map<string, unknown>(Object.entries(stored));
  const edited = Object.entries(edits).map(([name, value]) => {
    const old = before.get(name);
    return [name, isObject(value) && isObject(old) ? withEdits(old, value) : value];
  });
  return { ...stored, ...Object.fromEntries(edited) };
}
