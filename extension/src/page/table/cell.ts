// A cell's text, as a spreadsheet should get it.

import { clip, letterWords, tidy } from "../../shared/markup";
import { CONTROL_SELECTOR, FIELDS, isOn } from "../dom/roles";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { generatedText, iconWords } from "../read/icons";
import { isSecret } from "../read/secrets";
import { currentValue } from "../read/states";

const MAX_CELL = 2000;
const YEAR = /\b(19|20)\d\d\b/;
const UNITS = ["second", "minute", "hour", "day", "week", "month", "year"] as const;

const wordsOf = (text: string): string => ` ${letterWords(text).join(" ")} `;

let relativeWords: string[] | undefined;

/** Whether a text is like "5 minutes ago" or "yesterday", in the page's language. */
function isRelative(text: string): boolean {
  relativeWords ??= ["en", /^[a-z]{2,3}\b/i.exec(document.documentElement.lang)?.[0] ?? "en"].flatMap((language) => {
    const format = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
    return UNITS.flatMap((unit) => [-5, -2, -1, 0, 1, 5].map((count) => wordsOf(format.format(count, unit))));
  });
  const words = wordsOf(text);
  return words.endsWith(" ago ") || relativeWords.some((phrase) => words.includes(phrase));
}

/** The time behind an element that shows it only roughly. */
export function exactTime(el: HTMLElement): string | undefined {
  if (!el.hasAttributes()) return undefined;
  const declared = el.matches("del,ins") ? null : el.getAttribute("datetime");
  if (declared && YEAR.test(declared)) return YEAR.test(textOf(el)) ? undefined : tidy(declared);
  const hint = [...el.attributes].find(
    ({ name, value }) => /title|tooltip|time|date/.test(name) && value.length <= 60 && YEAR.test(value),
  );
  const text = hint ? textOf(el) : "";
  return hint && text.length <= 30 && isRelative(text) ? tidy(hint.value) : undefined;
}

const FIGURES = "0123456789+-−";
const SHIFTED: Record<string, string> = { sup: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻", sub: "₀₁₂₃₄₅₆₇₈₉₊₋₋" };

/** Keeps raised and lowered figures from joining the number before them. */
function shifted(el: HTMLElement, style: CSSStyleDeclaration): string | undefined {
  const forms = SHIFTED[style.verticalAlign === "super" ? "sup" : el.localName];
  return forms && textOf(el).replace(/[\d+−-]/g, (figure) => forms[FIGURES.indexOf(figure)] ?? figure);
}

export const isStruck = (style: CSSStyleDeclaration): boolean => style.textDecorationLine.includes("line-through");

/** Whether an element is an amount that is struck out, such as a former price. */
export function isStruckAmount(el: HTMLElement, style: CSSStyleDeclaration): boolean {
  const mayBe = el.firstChild !== null && el.localName !== "a" && el.childElementCount <= 2;
  return mayBe && isStruck(style) && /^\D{0,12}\d[\d\s.,']*\D{0,12}$/.test(el.textContent.trim());
}

const rewritten = (el: HTMLElement, style: CSSStyleDeclaration) => exactTime(el) ?? shifted(el, style);

/** Leaves out what is struck out, unless that is all. */
export function shownText(el: HTMLElement): string {
  const swap = (inner: HTMLElement, style: CSSStyleDeclaration) => (isStruck(style) ? " " : rewritten(inner, style));
  const text = exactTime(el) ?? textOf(el, { limit: MAX_CELL, swap });
  return clip(text || textOf(el, { limit: MAX_CELL, swap: rewritten }), MAX_CELL);
}

/** What a picture stands for, such as the person of an avatar. */
export function pictured(picture: Element): string {
  const sources = [picture, picture.closest("a,[title]")];
  const names = sources.flatMap((el) => ["alt", "aria-label", "title"].map((name) => el?.getAttribute(name)));
  return clip(tidy(names.find(Boolean) ?? ""), MAX_CELL);
}

const ICONS = "i,svg,[class*=icon i],[data-icon]";

/** What a cell that shows no words stands for. A heading is never made of an icon's name. */
export function wordlessText(cell: HTMLElement): string {
  const spoken = textOf(cell, { spoken: true, skip: (inner) => inner.ariaHidden === "true" });
  const pictures = () => [...cell.querySelectorAll("img")].filter(isVisible).map(pictured).join(" ");
  const told = spoken || tidy(pictures()) || tidy(cell.ariaLabel ?? cell.title);
  if (told || cell.querySelector(CONTROL_SELECTOR)) return clip(told, MAX_CELL);
  const icon = [...cell.querySelectorAll<HTMLElement>(`${ICONS},[title]`)].find(isVisible);
  const titled =
    icon && tidy(icon.ariaLabel ?? icon.getAttribute("title") ?? icon.querySelector("title")?.textContent ?? "");
  if (!icon || cell.matches("thead *,[role=columnheader],th:not([scope=row])"))
    return icon?.ariaHidden ? "" : (titled ?? "");
  return clip(titled || iconWords(icon) || generatedText(icon), MAX_CELL);
}

export function cellText(cell: HTMLElement): string {
  const text = shownText(cell);
  if (text) return text;
  const field = cell.querySelector<HTMLElement>(FIELDS);
  if (field && isVisible(field)) return isSecret(field, "") ? "" : String(isOn(field) ?? tidy(currentValue(field)));
  return wordlessText(cell);
}
