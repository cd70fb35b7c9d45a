// The values that a step can use, and the names that they go by.
import type { Effect, Parameter, Step } from "../../../gen/api/types.gen";
import {
  columnsRenamedIn,
  type Formula,
  loneFormula,
  print,
  REFERENCE,
  reference,
  renamedIn,
} from "../../../shared/formula";
import { branchesOf, everyStep, mapSteps, numbered } from "./tree";

export interface Outline {
  start_url: string;
  params: Parameter[];
  steps: Step[];
}

/** What a run, or pointing at the page, has shown of each name. */
export type Seen = Record<string, unknown>;

export interface Known {
  /** An expression. */
  source: string;
  kind: "column" | "value" | "param" | "list";
  /** Of a column or a field. */
  field?: string;
  example?: string;
  /** What a column held in each row that was seen. */
  cells?: string[];
}

const isRecord = (value: unknown): value is Seen => typeof value === "object" && value !== null;

export function seenOf(formula: Formula | undefined, seen: Seen): unknown {
  if (!formula || "literal" in formula || "call" in formula) return undefined;
  const [holder, key] = "name" in formula ? [seen, formula.name] : [seenOf(formula.of, seen), formula.field];
  return isRecord(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined;
}

function exampleOf(value: unknown): string | undefined {
  return value === undefined || value === null || isRecord(value) ? undefined : String(value);
}

/** The list that a loop goes through, also where it is filtered or sorted first. */
function listOf(loop: Step): string | undefined {
  return /^\$\{\s*(?:\w+\(\s*)*([\p{L}\p{N}_]+)/u.exec(loop.value ?? "")?.[1];
}

/** One of a loop's items: the last that a run came to, or else the list's first. */
function itemOf(loop: Step, seen: Seen): unknown {
  const list = seenOf({ name: listOf(loop) ?? "" }, seen);
  return seenOf({ name: loop.name ?? "" }, seen) ?? (Array.isArray(list) ? list[0] : undefined);
}

function columnsOf(loop: Step, before: Step[], seen: Seen): string[] {
  const table = before.findLast(({ name }) => name === listOf(loop));
  if (table?.with?.length) return table.with.map(({ name }) => name);
  const item = itemOf(loop, seen);
  return [...new Set([...(table?.effect?.columns ?? []), ...Object.keys(isRecord(item) ? item : {})])].filter(Boolean);
}

function fieldsOf(name: string, fields: string[], kind: Known["kind"], holder: unknown): Known[] {
  return fields.map((field) => {
    const formula = { of: { name }, field };
    return { source: print(formula), kind, field, example: exampleOf(seenOf(formula, { [name]: holder })) };
  });
}

/** What a loop's own steps know of its item. */
export function itemValues(loop: Step, steps: Step[], seen: Seen): Known[] {
  if (!loop.name) return [];
  const item = itemOf(loop, seen);
  const list = seenOf({ name: listOf(loop) ?? "" }, seen);
  const rows = Array.isArray(list) ? list.filter(isRecord) : [];
  const columns = fieldsOf(loop.name, columnsOf(loop, everyStep(steps), seen), "column", item).map((column) => ({
    ...column,
    cells: rows.map((row) => exampleOf(row[column.field ?? ""]) ?? ""),
  }));
  return columns.length > 0 ? columns : [{ source: loop.name, kind: "value", example: exampleOf(item) }];
}

function valuesOf({ do: kind, name = "", with: fields = [], value }: Step, seen: Seen): Known[] {
  const last = seenOf({ name }, seen);
  const names = fields.map((field) => field.name);
  if (kind === "pick_fields") return fieldsOf(name, names, "value", last);
  const listed = kind === "extract" || Array.isArray(last ?? seenOf(loneFormula(value), seen));
  return [{ source: name, kind: listed ? "list" : "value", example: exampleOf(last) }];
}

/** The steps that may have run when a step begins. That step need not be there yet. */
export function stepsBefore(steps: Step[], number: string): { number: string; step: Step; around: boolean }[] {
  const order = (text: string) => text.replace(/\d+/g, (digits) => digits.padStart(4, "0"));
  const conditions = [...number.matchAll(/else\./g)].map(({ index }) => number.slice(0, index));
  const inOtherBranch = (other: string) =>
    conditions.some((prefix) => other.startsWith(prefix) && !other.startsWith(`${prefix}else.`));
  return numbered(steps)
    .filter((one) => order(one.number) < order(number) && !one.step.skip && !inOtherBranch(one.number))
    .map((one) => ({ ...one, around: number.startsWith(`${one.number}.`) }));
}

/** The values that a step can use, the nearest first. */
export function knownAt({ params, steps }: Outline, number: string, seen: Seen = {}): Known[] {
  const named = stepsBefore(steps, number)
    .toReversed()
    .flatMap(({ step, around }) => {
      if (step.do === "for") return around ? itemValues(step, steps, seen) : [];
      return step.name && !around ? valuesOf(step, seen) : [];
    });
  const given = params.map(({ name, default: usual }): Known => ({ source: name, kind: "param", example: usual }));
  const all = [...named, ...given];
  return all.filter(({ source }, at) => all.findIndex((other) => other.source === source) === at);
}

/** What was seen of the names that a step can use, with an item for each loop around it. */
export function examplesAt({ steps }: Outline, number: string, seen: Seen): Seen {
  const named = stepsBefore(steps, number).flatMap(({ step, around }) => {
    const value = step.do === "for" ? around && itemOf(step, seen) : seenOf({ name: step.name ?? "" }, seen);
    return step.name && value ? [[step.name, value]] : [];
  });
  return Object.fromEntries(named);
}

export interface LoopList {
  /** What the step that reads it found when it was recorded. */
  effect?: Effect;
  cells: string[];
}

/** The lists whose loops lie around a step. */
export function listsAround({ steps }: Outline, number: string, seen: Seen): LoopList[] {
  const before = stepsBefore(steps, number);
  const names = before.flatMap(({ step, around }) => (around && step.do === "for" ? [listOf(step) ?? ""] : []));
  return names.map((name) => {
    const list = seenOf({ name }, seen);
    const rows = Array.isArray(list) ? list.filter(isRecord) : [];
    const cells = rows.flatMap((row) => Object.values(row).flatMap((cell) => exampleOf(cell) ?? []));
    return { effect: before.findLast(({ step }) => step.name === name)?.step.effect, cells };
  });
}

/** In a text or a comparison, a list stands for the number of its rows. */
export const counted = (one: Known): Known => (one.kind === "list" ? { ...one, source: `len(${one.source})` } : one);

export function namesIn({ params, steps }: Outline): string[] {
  return [...params, ...everyStep(steps)].flatMap(({ name }) => name || []);
}

export function freeName(stem: string, taken: string[]): string {
  let name = stem;
  for (let count = 2; taken.includes(name); count++) name = `${stem}${count}`;
  return name;
}

function mapTexts<Data>(data: Data, change: (text: string) => string): Data {
  return JSON.parse(JSON.stringify(data), (_, value) => (typeof value === "string" ? change(value) : value));
}

/** Renames a value, with every use of it. */
export function renamed(steps: Step[], from: string, to: string): Step[] {
  const named = mapSteps(steps, (step) => (step.name === from ? { ...step, name: to } : step));
  return mapTexts(named, (text) => renamedIn(text, from, to));
}

/** Renames the uses of columns or fields of the value `name`, also in the loops and the values that are made of it. */
export function columnsRenamed(steps: Step[], name: string, names: Map<string, string>): Step[] {
  const within = (list: Step[], known: string[]): Step[] =>
    list.map((step) => {
      const isMadeOfIt = step.name && /^(for|set)$/.test(step.do) && known.includes(listOf(step) ?? "");
      // A loop's name ends with the loop, and another may have it later.
      const holders = step.do === "for" ? known.filter((holder) => holder !== step.name) : known;
      if (isMadeOfIt) holders.push(step.name ?? "");
      const changed = mapTexts(step, (text) => columnsRenamedIn(text, holders, names));
      for (const branch of branchesOf(step)) changed[branch] = step[branch] && within(step[branch], holders);
      return changed;
    });
  return within(steps, [name]);
}

/** Whether any text of a workflow refers to a name. */
function refersTo({ start_url, steps }: Outline, name: string): boolean {
  let found = false;
  mapTexts([start_url, steps], (text) => {
    found ||= text.includes(reference(name)) || renamedIn(text, name, "") !== text;
    return text;
  });
  return found;
}

/** The parameters of an edit, without those whose last use it has removed. One that was saved unused stays. */
export function withoutOrphans(edited: Outline, saved: Outline): Parameter[] {
  const wasIdle = (name: string) => saved.params.some((param) => param.name === name) && !refersTo(saved, name);
  return edited.params.filter(({ name }) => refersTo(edited, name) || wasIdle(name));
}

/**
 * Writing a new name in the start address or in a step's value adds its parameter. A name that a step has, or had in
 * `former`, does not: a value whose step was removed is a mistake, and must not turn into an empty text.
 */
export function paramsOf(outline: Outline, former: string[] = []): Parameter[] {
  const written = [outline.start_url, ...everyStep(outline.steps).map(({ value }) => value ?? "")];
  const used = written.flatMap((text) => [...text.matchAll(REFERENCE)].map(([, source = ""]) => source));
  const taken = [...namesIn(outline), ...former, "true", "false"];
  const added = new Set(used.filter((name) => /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) && !taken.includes(name)));
  return [...outline.params, ...[...added].map((name) => ({ name, default: "" }))];
}
