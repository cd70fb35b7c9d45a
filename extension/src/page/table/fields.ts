// The texts of one item of a list, each with its place in the item and a name that a person would give it.

import { childrenOf, is, isElement, isText } from "../dom/dom";
import { FIELDS } from "../dom/roles";
import { textOf } from "../dom/text";
import { wordsIn } from "../read/markup-words";
import { exactTime, isStruck, pictured, shownText } from "./cell";
import { kindOf, shows } from "./found";

export interface Field {
  name: string;
  text: string;
  /** The name that earlier versions made of its markup. */
  formerName?: string;
  linked?: boolean;
}

const HEADINGS = "h1,h2,h3,h4,h5,h6,[role=heading]";
const AMOUNT = /^[-+−]?\s?(\p{L}{0,2}\p{Sc}\s?\d[\d.,\s]*|\d[\d.,\s]*\p{Sc})$/u;
const LABEL = /^(\p{L}[\p{L} ]{0,29}) ?[:：]$/u;

function nameOf(el: HTMLElement, text: string): string {
  if (el.closest(HEADINGS)) return "title";
  if (el.closest("time,[datetime]") || exactTime(el)) return "date";
  if (isStruck(getComputedStyle(el))) return "struck out";
  return AMOUNT.test(text) ? "price" : "text";
}

/** The pieces of an editor's line differ only in their colour. */
function lineOfCode(item: HTMLElement): string | undefined {
  const { whiteSpace, fontFamily } = getComputedStyle(item);
  if (whiteSpace === "normal" || !/monospace/.test(fontFamily) || item.querySelector(":not(span,br)")) return undefined;
  const text = shownText(item);
  return text && (/^\s*/.exec(item.textContent)?.[0] ?? "").replace(/[^\t]/g, " ") + text;
}

export function fieldsOf(item: HTMLElement): Map<string, Field> {
  const code = lineOfCode(item);
  if (code) return new Map([["", { name: "text", text: code, formerName: "text" }]]);
  const fields = new Map<string, Field>();
  let label = "";
  const add = (path: string, field: Field): void => {
    if (!field.text) return;
    let key = label ? `${label}:` : path;
    while (fields.has(key)) key += "+";
    fields.set(key, { ...field, name: label || field.name });
    label = "";
  };
  const addText = (el: HTMLElement, path: string): void => {
    const text = shownText(el);
    const named = el.closest("dt") ? text.replace(/ ?:$/, "") : LABEL.exec(text)?.[1];
    if (named && !label && !el.closest(`a,${HEADINGS}`)) {
      label = named;
      return;
    }
    const marked = wordsIn(el.getAttribute("itemprop") ?? el.classList[0] ?? "");
    const formerName = el.closest(HEADINGS) ? "title" : marked || "text";
    const linked = el.closest("a[href]") !== null || el.querySelector("a[href]")?.textContent === el.textContent;
    add(path, { name: nameOf(el, text), text, formerName, linked });
    const time = el.querySelector<HTMLElement>("[datetime]:not(del,ins)");
    if (time && shows(time)) add(`${path}>time`, { name: "date", text: exactTime(time) ?? textOf(time) });
  };
  const visit = (el: HTMLElement, path: string): void => {
    const children = childrenOf(el);
    if (el.matches(FIELDS)) return;
    if (is(el, "img")) add(path, { name: "picture", text: pictured(el), linked: true });
    else if (exactTime(el) || children.some((child) => isText(child) && child.data.trim())) addText(el, path);
    else for (const child of children.filter(isElement).filter(shows)) visit(child, `${path}>${kindOf(child)}`);
  };
  visit(item, "");
  const unused = label;
  label = "";
  add("label", { name: "text", text: unused });

  const texts = [...fields.values()].filter(({ name }) => name !== "picture");
  if (texts.length === 0) return new Map();
  const firstLink = texts.find(({ linked }) => linked);
  if (firstLink?.name === "text" && !texts.some(({ name }) => name === "title")) firstLink.name = "title";
  const href = (is(item, "a") ? item : item.querySelector("a"))?.href ?? "";
  if (/^https?:/.test(href)) add("link", { name: "link", text: href, formerName: "link", linked: true });
  return fields;
}
