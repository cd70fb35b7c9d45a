// Describes what was pointed at, so that a workflow finds it again.
import { clip } from "../../shared/markup";
import type { Picked, PickedControl, PickedList, PickedValue, Wanted } from "../../shared/picking";
import { holds, isElement, lineage } from "../dom/dom";
import { controlOf } from "../dom/handles";
import { textOf } from "../dom/text";
import { see } from "../record/observed";
import { described, mainList } from "../table/extract";
import { CELLS, cellsOf, rowElementsOf, tableOf } from "../table/layout";
import { Lists, recordsOf } from "../table/records";
import { asksForLogin } from "../target/meaning";
import { bareLabel, hasColon, LONGEST_LABEL, wordsAt } from "../value/label";
import { labelled, siblingsOf } from "../value/labelled";
import { placeOf } from "../value/place";
import { isField, shownIn } from "../value/shown";

const SAMPLE_ROWS = 100;
const SAMPLE_CELL = 500;
const LABELS = "dt,th,label,legend,[role=columnheader],[role=rowheader]";

/** Another record's page has the same labels, but other data beside the value. */
function mayBeLabel(node: Node): boolean {
  const text = wordsAt(node);
  if (text.length > LONGEST_LABEL || !/\p{L}/u.test(text)) return false;
  if (hasColon(node) || (isElement(node) && node.matches(LABELS))) return true;
  if (node.parentElement?.closest("h1")) return false;
  const isData = isElement(node) && (node.matches("a,h1,time") || node.querySelector("a,h1,time") !== null);
  return !isData && !/\d/.test(text) && text.split(" ").length <= 3 && /^\p{Lu}/u.test(text);
}

function labelsNear(el: HTMLElement): string[] {
  const cell = el.closest<HTMLElement>(CELLS);
  const table = cell && tableOf(cell);
  const heads = table ? cellsOf(rowElementsOf(table).slice(0, 1)) : [];
  const neighbours = lineage(el)
    .slice(0, 4)
    .flatMap((at) => {
      const parts = siblingsOf(at).filter((node) => node === at || /[\p{L}\p{N}]/u.test(wordsAt(node)));
      return [parts[parts.indexOf(at) - 1], parts.length === 2 ? parts[parts.indexOf(at) + 1] : undefined];
    });
  const near = [...neighbours, ...heads].filter((node) => node !== undefined).filter(mayBeLabel);
  const own = isField(el) ? controlOf(el).name : /^([^:：\d]{1,40})[:：]\s/.exec(textOf(el))?.[1];
  return [own ?? "", ...near.map(wordsAt)].map(bareLabel).filter(Boolean);
}

/** The one value that a label gives, by the rules of a replay. */
function valueBy(label: string) {
  const all = labelled(label);
  const found = all.some(({ weak }) => !weak) ? all.filter(({ weak }) => !weak) : all;
  return new Set(found.map(({ text }) => text)).size === 1 ? found : [];
}

function pickedValue(el: HTMLElement): PickedValue {
  const shown = shownIn([el]);
  const hint = el.closest("h1,h2,h3,[role=heading]") ? "title" : "text";
  const element = isField(el) ? see(() => el).element : undefined;
  const place = placeOf(el);
  const isLabel = !isField(el) && (hasColon(el) || el.matches(LABELS));
  const [named] = isLabel ? valueBy(textOf(el)) : [];
  if (named) return { text: named.text, secret: named.secret, label: bareLabel(textOf(el)), hint };

  const isIt = (node: Node) => (isElement(node) ? holds(node, el) || holds(el, node) : el.contains(node));
  for (const label of labelsNear(el)) {
    const found = valueBy(label).find(({ nodes }) => nodes.some(isIt));
    if (!found) continue;
    const isSame = found.text === shown.text;
    if (isSame || found.secret) return { text: found.text, secret: found.secret, label, place, element, hint };
    if (textOf(el).startsWith(label)) return { text: found.text, label, hint };
  }
  return { text: shown.text, secret: shown.secret, place, element, hint };
}

function pickedControl(el: HTMLElement): PickedControl {
  const { element } = see(() => el);
  return { element, row: recordsOf([controlOf(el).handle], {})[0]?.[1] };
}

function pickedList(el: HTMLElement): PickedList | undefined {
  const list = new Lists().at(el);
  if (!list) return undefined;
  const { table, pager } = described(list, { link: true });
  const rows = table.rows.slice(0, SAMPLE_ROWS).map((row) => row.map((cell) => clip(cell, SAMPLE_CELL)));
  const taken = mainList({
    columns: table.shape ? undefined : list.table.columns,
    shape: table.shape,
    title: table.name,
  });
  return {
    table: { ...table, rows, ids: undefined },
    count: table.rows.length,
    goesOn: pager.next !== undefined,
    outranked: taken !== undefined && taken.el !== list.el,
  };
}

export function picked(wanted: Wanted, el: HTMLElement): Picked {
  const login = asksForLogin();
  if (wanted === "control") return { login, control: pickedControl(el) };
  return wanted === "list" ? { login, list: pickedList(el) } : { login, value: pickedValue(el) };
}
