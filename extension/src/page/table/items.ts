// Reads repeated items, such as cards, as a table.
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { type Field, fieldsOf } from "./fields";
import { distinct, type Found, idsOf, MAX_COLUMNS, MAX_ROWS, shapeAround, shows, titleOf } from "./found";
import { wayInWords } from "./ways";

/** The largest set of children that share a tag and a class, since the other classes are often states. */
function alikeIn(el: HTMLElement): HTMLElement[] {
  const groups = new Map<string, HTMLElement[]>();
  for (const child of [...el.children] as HTMLElement[]) {
    const classes = child.matches("li,article") ? [] : [...child.classList].map((name) => name.replace(/\d+/g, ""));
    const plain = classes.filter((name) => name !== "odd" && name !== "even");
    for (const name of new Set(plain.length > 0 ? plain : [""])) {
      const key = `${child.localName}.${name}`;
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)?.push(child);
    }
  }
  return [...groups.values()].reduce((a, b) => (b.length > a.length ? b : a), []);
}

export interface Item {
  item: HTMLElement;
  fields: Map<string, Field>;
}

export const itemsOf = (elements: HTMLElement[]): Item[] =>
  elements.map((item) => ({ item, fields: fieldsOf(item) })).filter(({ fields }) => fields.size > 0);

export function fromItems(el: HTMLElement, least: number): Found | undefined {
  if (el.childElementCount < least || el.matches("table,tbody,thead,tr,select,head,svg,svg *,p")) return undefined;
  const alike = alikeIn(el);
  if (alike.length < least || !isVisible(el)) return undefined;
  const shown = alike.filter(shows);
  const last = shown.at(-1);
  if (last && wayInWords(textOf(last, { limit: 60 })) === "more") shown.pop();
  const items = itemsOf(shown.slice(0, MAX_ROWS));
  return items.length < least ? undefined : tableOfItems(el, items, shown.slice(MAX_ROWS));
}

export function tableOfItems(el: HTMLElement, items: Item[], unread: HTMLElement[]): Found {
  const uses = Map.groupBy(
    items.flatMap(({ fields }) => [...fields]),
    ([key]) => key,
  );
  const keys = [...uses.keys()].sort((a, b) => Number(a === "link") - Number(b === "link")).slice(0, MAX_COLUMNS);
  const samples = keys.map((key) => uses.get(key)?.[0]?.[1]);
  const common = keys.filter((key) => (uses.get(key)?.length ?? 0) > items.length / 2).length;
  const read = items.map(({ item }) => item);
  const table = {
    name: titleOf(el),
    columns: distinct(samples.map((field) => field?.name ?? "")),
    rows: items.map(({ fields }) => keys.map((key) => fields.get(key)?.text ?? "")),
    shape: `${shapeAround(el)}>${read[0]?.localName}`,
    keys,
    ids: idsOf(read),
    omitted: unread.length,
  };
  return {
    el,
    rows: [...read, ...unread],
    table,
    weight: (Math.min(common, 4) * common) / keys.length / (read[0]?.localName === "p" ? 10 : 1),
    formerNames: distinct(samples.flatMap((field) => field?.formerName ?? [])),
    onlyLinks: keys.length <= 2 && samples.every((field) => field?.linked),
  };
}
