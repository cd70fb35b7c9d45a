// Which way one control of a pager leads, by its relation, its address, its arrow, its markup or its words.
import { parseUrl } from "../../shared/address";
import { letterWords } from "../../shared/markup";
import { lineage } from "../dom/dom";
import { isDisabled } from "../dom/roles";
import { textOf } from "../dom/text";

export type Way = "first" | "previous" | "next" | "last" | "more";

export const PAGE_WORD = "(?:pages?|paginas?|pagine|seiten?|strona|sida|side|страница)";

const phrase = (words: string) =>
  new RegExp(`^(?:(?:go to|show|view|load|ir para) )?(?:the |a )?(?:${PAGE_WORD} )?(?:${words})(?: \\p{L}+)?$`, "u");
const ONLY_PAGES = new RegExp(`^(\\S+|.*(${PAGE_WORD}|results|posts|entries|rows|items).*)$`, "u");

const WORDS: [Way, RegExp][] = [
  ["next", phrase("next|older|proxim[ao]|seguinte|siguiente|suivante?|weiter|nachste|successiv[ao]|volgende")],
  ["previous", phrase("prev|previous|newer|anterior|precedente?|vorherige|vorige")],
  ["first", phrase("first|primeir[ao]|primer[ao]|premiere?|erste|eerste")],
  ["last", phrase("last|ultim[ao]|derniere?|letzte|laatste")],
];
const MORE =
  /^(more( results)?|(load|show|see|view) more( \p{L}+)?|(carregar|cargar|mostrar|ver) (mais|mas)|(afficher|charger|voir) plus|mehr (laden|anzeigen))$/u;

export function wayInWords(name: string): Way | undefined {
  const words = letterWords(name).join(" ");
  if (MORE.test(words)) return "more";
  return ONLY_PAGES.test(words) ? WORDS.find(([, form]) => form.test(words))?.[0] : undefined;
}

/** A double arrow leads to the end only where there is a single one too, which the pager's finder sees to. */
const ARROWS: [Way, RegExp][] = [
  ["last", /^(»|>>|››|⟫|≫|[>›]\||⏭)$/],
  ["first", /^(«|<<|‹‹|⟪|≪|\|[<‹]|⏮)$/],
  ["next", /^[>›→⟩❯▶►▸⇒➔➜➡〉]$/],
  ["previous", /^[<‹←⟨❮◀◄◂⇐⬅〈]$/],
];
const MARKUP: [Way, RegExp][] = [
  ["more", /(load|show) ?more/],
  ["last", /\blast ?page|\bpage last\b|(double|chevrons) right|right double/],
  ["first", /\bfirst ?page|\bpage first\b|(double|chevrons) left|left double/],
  ["next", /\bnext(page)?\b|(chevron|arrow|angle|caret) (right|forward)/],
  ["previous", /\bprev(ious)?(page)?\b|(chevron|arrow|angle|caret) (left|back)/],
];

function markupOf(el: HTMLElement): string {
  const icon = el.querySelector("svg,img,i,[class*=icon]");
  const wrapper = el.parentElement?.childElementCount === 1 ? el.parentElement : null;
  const names = [el, icon, wrapper].flatMap((at) => ["class", "id", "data-icon"].map((key) => at?.getAttribute(key)));
  return [...names, el.querySelector("use")?.getAttribute("href"), icon?.getAttribute("src"), icon?.textContent]
    .join(" ")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z]+/g, " ");
}

export const inPagerMarkup = (el: Element): boolean =>
  lineage(el)
    .slice(0, 5)
    .some((at) => /pagin|pager|paging|page-?nav/i.test(`${at.getAttribute("class")} ${at.id} ${at.ariaLabel}`));

export const isOff = (el: HTMLElement): boolean =>
  isDisabled(el) ||
  [el, el.parentElement].some((at) => /(^|[\s_-])disabled(\s|$)/i.test(at?.getAttribute("class") ?? "")) ||
  getComputedStyle(el).pointerEvents === "none";

/** The address that a link leads to, unless it is this very page. */
export function destinationOf(el: HTMLElement): URL | undefined {
  const url = el.matches("a[href]") ? parseUrl((el as HTMLAnchorElement).href) : undefined;
  const stays = url?.pathname === location.pathname && url.search === location.search;
  return url && /^https?:$/.test(url.protocol) && !stays ? url : undefined;
}

const PAGE_KEY = /^_?(p|pg|paged?|page[_-]?(no|num|number|index)|pagina|seite)$/i;
const PAGE_IN_PATH = new RegExp(`\\b${PAGE_WORD}[/_-]?(\\d+)`, "i");

/** The page's number in an address, where the address calls it so. */
export function pageIn({ search, pathname }: URL | Location): number | undefined {
  const inQuery = [...new URLSearchParams(search)].find(([key, value]) => PAGE_KEY.test(key) && /^\d+$/.test(value));
  const written = inQuery?.[1] ?? PAGE_IN_PATH.exec(pathname)?.[1];
  return written === undefined ? undefined : Number(written);
}

function wayByAddress(el: HTMLElement): Way | undefined {
  const url = destinationOf(el);
  const to = url?.pathname === location.pathname ? pageIn(url) : undefined;
  const here = pageIn(location) ?? 1;
  return to === here + 1 ? "next" : to === here - 1 && pageIn(location) ? "previous" : undefined;
}

export function wayOf(el: HTMLElement): Way | undefined {
  if (el.matches("[rel~=next]")) return "next";
  if (el.matches("[rel~=prev],[rel~=previous]")) return "previous";
  const text = el.matches("input") ? (el as HTMLInputElement).value : textOf(el);
  if (text.length > 40) return undefined;
  const names = [text, el.ariaLabel, el.title, textOf(el, { spoken: true })];
  const arrow = /^\p{L}*$/u.test(text) ? "" : text.replace(/\s/g, "");
  const worded = /\p{L}{2}/u.test(text) && !/_/.test(text);
  const marked = MARKUP.find(([, form]) => form.test(markupOf(el)))?.[0];
  return (
    names.map((name) => wayInWords(name ?? "")).find(Boolean) ??
    ARROWS.find(([, form]) => form.test(arrow))?.[0] ??
    (!worded || marked === "more" || inPagerMarkup(el) ? marked : undefined) ??
    wayByAddress(el)
  );
}
