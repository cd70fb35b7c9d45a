// What a page says of a list's length: "21 to 40 of 130", "Page 2 of 7", "130 invoices".
import { fold, tidy } from "../../shared/markup";
import { childrenOf, isText } from "../dom/dom";
import { textOf } from "../dom/text";
import { countOf, type Found, NAVIGATION } from "./found";
import type { Surroundings } from "./surroundings";
import { inPagerMarkup, PAGE_WORD } from "./ways";

export interface Stated {
  total?: number;
  /** The number of the first row that is shown. */
  from?: number;
  page?: number;
  pages?: number;
  /** The element that says which rows or which page are shown. Controls beside it turn the page. */
  at?: HTMLElement;
}

interface Phrase {
  el: HTMLElement;
  text: string;
}

const LONGEST = 120;
const CONTROLS = "a[href],button,select,[role=button],[role=tab]";
const N = String.raw`(?<![\d.,:/\p{Sc}])(\d{1,3}(?:[.,' ]\d{3})+|\d+)(?![.,:]?\d|\s?[%\p{Sc}])`;
const OF = String.raw`(?:\s?/\s?|\s\(?(?:\p{L}+\s){1,3})`;
const pattern = (source: string) => new RegExp(source.replaceAll("#", N), "u");

const RANGE = pattern(String.raw`#(?:\s?[-–—]\s?|\s\p{L}+\s)#${OF}#`);
const SHARE = pattern(`#${OF}#`);
const PAGES = pattern(String.raw`${PAGE_WORD}:?\s(\d+)${OF}(\d+)`);
const BARE_PAGES = /^(\d+) ?(?:\/|\p{L}{1,3}) ?(\d+)$/u;
const COUNTS = [
  pattern(String.raw`^(?:(?:total|found):? )?# (\p{L}+)(?: (?:found|in all|in total|total))?\W*$`),
  pattern(String.raw`^(?=(?:total |all )?\p{L}+(?: \(|: )#\)?$)(?:total |all )?(\p{L}+)`),
];
const ROW_WORDS = /^(results?|records?|entries|rows|matches|resultados|registros|resultats|ergebnisse|eintrage)$/;
const ESTIMATE = /\b(about|approx\w*|around|cerca|environ|etwa)\b|~/;

const numberIn = (text = ""): number => Number(text.replace(/\D/g, ""));

/** The short texts around a table, both whole and as their markup divides them. */
function phrasesIn(elements: HTMLElement[]): Phrase[] {
  return elements.flatMap((el) => {
    const own = childrenOf(el).filter(isText);
    if (!/\d/.test(el.textContent) || el.closest(CONTROLS)) return [];
    const whole = el.textContent.length <= LONGEST * 4 && !el.querySelector(`${CONTROLS},div,p,li`);
    const texts = [...own.map(({ data }) => tidy(data)), whole ? textOf(el) : ""];
    const short = texts.map(fold).filter((text) => text && text.length <= LONGEST && !ESTIMATE.test(text));
    return short.map((text) => ({ el, text }));
  });
}

/** A range counts only if it spans as many rows as are shown, which no date or price does. */
function rangeIn(phrases: Phrase[], shown: number): Stated | undefined {
  for (const { el, text } of phrases) {
    const [from = 0, to = 0, total = 0] = RANGE.exec(text)?.slice(1).map(numberIn) ?? [];
    if (from > 0 && to - from + 1 === shown && total >= to) return { from, total, at: el };
  }
  return undefined;
}

function pagesIn(phrases: Phrase[]): Stated | undefined {
  for (const { el, text } of phrases) {
    const said = PAGES.exec(text) ?? (inPagerMarkup(el) ? BARE_PAGES.exec(text) : null);
    const [page = 0, pages = 0] = said?.slice(1).map(numberIn) ?? [];
    if (page > 0 && page <= pages) return { page, pages, at: el };
  }
  return undefined;
}

/** A count is the list's if it stands in its pager, or under its heading and with the heading's own word. */
function countIn(phrases: Phrase[], found: Found, { section }: Surroundings): number | undefined {
  const shown = countOf(found);
  const headings = [...section].filter((el) => el.matches("h1,h2,h3,h4,caption")).map((el) => textOf(el));
  const titleWords = fold([found.table.name, ...headings].join(" ")).match(/\p{L}{4,}/gu) ?? [];
  const namesRows = (word: string) =>
    ROW_WORDS.test(word) || titleWords.some((own) => own.slice(0, -1) === word.slice(0, own.length - 1));
  const counts = phrases.flatMap(({ el, text }) => {
    const inPager = inPagerMarkup(el);
    if (!inPager && (!section.has(el) || el.closest(NAVIGATION))) return [];
    const share = SHARE.exec(text);
    if (share && numberIn(share[1]) === shown && !PAGES.test(text) && !BARE_PAGES.test(text)) {
      const words = text.match(/\p{L}+/gu) ?? [];
      return /^show/.test(text) || words.some(namesRows) ? [numberIn(share[2])] : [];
    }
    const parts = COUNTS.flatMap((form) => form.exec(text)?.slice(1) ?? []);
    const word = parts.find((part) => !/\d/.test(part)) ?? "";
    const counted = word && (namesRows(word) || (inPager && !new RegExp(PAGE_WORD).test(word)));
    return counted ? [numberIn(parts.find((part) => /\d/.test(part)))] : [];
  });
  return counts.filter((count) => count >= shown).sort((a, b) => a - b)[0];
}

/** ARIA's count includes the rows of headings. */
function declaredBy(found: Found): number | undefined {
  const { el, rows, otherRows = 0 } = found;
  const count = el.ariaRowCount ? Number(el.ariaRowCount) - otherRows : Number(rows[0]?.ariaSetSize);
  return count >= countOf(found) ? count : undefined;
}

export function statedAround(found: Found, near: Surroundings): Stated {
  if (found.rows.length === 0) return {};
  const phrases = phrasesIn(near.all);
  const stated = { ...pagesIn(phrases), ...rangeIn(phrases, countOf(found)) };
  return { ...stated, total: stated.total ?? countIn(phrases, found, near) ?? declaredBy(found) };
}
