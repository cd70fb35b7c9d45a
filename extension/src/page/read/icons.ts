// What icons mean: those of an icon font, whether a class or a ligature picks them, drawings, and lone glyphs.
import { tidy } from "../../shared/markup";
import { flatDescendants } from "../dom/dom";
import { fileName, wordsIn } from "./markup-words";
import { purposeIn } from "./purposes";

const ICON_FONT = /^[^,]*(icons?|symbols|awesome)\b/i;
const LIGATURE = /^\s*[a-z0-9][a-z0-9_]+\s*$/;
const ICONS = "svg,img,i,[class*=icon i],[data-icon]";
/** The set's prefix, and then the icon's own name. */
const ICON_CLASS = /^(?:[\w-]*icons?|fa|bi|mdi|lucide|ti|ri|pi|ph|bx|la|ion|feather|svg)[-_]+(.+)$/i;
const ICON_STYLE =
  /^(solid|regular|light|thin|duotone|brands|sharp|outlined?|round(ed)?|fw|spin|inline.*|only|\d?x[sl]?)$/;

/** A component's class for the place of an icon, such as "Chip-deleteIcon". */
const PURPOSE = /(delete|remove|clear|close|edit|add|expand|search|sort|filter|copy)[-_]?(icon|indicator)/i;

const GLYPHS = new Map(
  Object.entries({
    close: "×✕✖✗✘╳⨯❌",
    star: "☆✩⭐",
    starred: "★",
    like: "♡🤍",
    liked: "♥❤",
    menu: "☰≡",
    more: "⋮⋯︙",
    previous: "‹❮〈◀◄",
    next: "›❯〉",
    edit: "✎✏✐🖉🖊",
    delete: "🗑",
    search: "🔍🔎⌕",
    settings: "⚙",
    refresh: "↻⟳🔄",
    undo: "↶",
    redo: "↷",
    check: "✓✔",
    copy: "⧉",
    attach: "📎",
    save: "💾",
    print: "🖨⎙",
    notifications: "🔔",
    show: "👁",
    home: "⌂🏠",
    information: "ⓘℹ",
    flag: "⚑⚐🚩",
  }).flatMap(([meaning, glyphs]) => [...glyphs].map((glyph) => [glyph, meaning] as const)),
);

/** The words of a text that an icon font draws as one picture, such as "account_balance_wallet". */
export function ligatureWords(text: string, style: CSSStyleDeclaration): string | undefined {
  return LIGATURE.test(text) && ICON_FONT.test(style.fontFamily) ? text.trim().replaceAll("_", " ") : undefined;
}

export function ligatureOf(el: HTMLElement, style?: CSSStyleDeclaration): string | undefined {
  if (el.firstElementChild || !LIGATURE.test(el.textContent)) return undefined;
  return ligatureWords(el.textContent, style ?? getComputedStyle(el));
}

/** What a control that shows only this glyph does. A cross closes a box, but takes a row or a tag away. */
export function glyphMeaning(glyph: string, el: HTMLElement): string | undefined {
  const meaning = GLYPHS.get(glyph.replace(/[\uFE0E\uFE0F]/g, ""));
  if (meaning !== "close") return meaning;
  const declared = /remove|delete|destroy|clear|dismiss/.exec(el.getAttribute("class") ?? "")?.[0];
  if (declared) return declared === "destroy" ? "delete" : declared;
  const box = el.closest("tr,li,[role=row],[class*=tag],[class*=chip],dialog,[role=dialog],[role=alert],[role=status]");
  return !box || box.matches("body,dialog,[role=dialog],[role=alert],[role=status]") ? "close" : "remove";
}

/** The text that a style sheet puts before or after an element. */
export function generatedText(el: Element): string {
  const contents = ["::before", "::after"].map((part) => getComputedStyle(el, part).content);
  return tidy(contents.map((content) => /^"((?:[^"\\]|\\.)*)"/.exec(content)?.[1] ?? "").join(" "));
}

const plainWords = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter((word) => /^[a-z]+$/.test(word) && !/^(icons?|fill|filled|outlined?|alt|lg|sm|o)$/.test(word))
    .join(" ")
    .replace(/^(x|xmark|times)$/, "close");

function classWords(icon: HTMLElement): string {
  const names = [...icon.classList].flatMap((name) => ICON_CLASS.exec(name)?.[1] ?? []);
  const own = names.filter(
    (name) => !ICON_STYLE.test(name) && !/^(root|font|color|size|button|btn|wrap|container|inner)/i.test(name),
  );
  const purpose = PURPOSE.exec(icon.getAttribute("class") ?? "")?.[1]?.toLowerCase();
  return own.map(plainWords).find(Boolean) ?? purpose ?? "";
}

/** What an icon, or the first one in an element, says that it is. */
export function iconWords(el: HTMLElement): string {
  const inner = flatDescendants(el).slice(0, 20);
  for (const icon of [...inner, el]) {
    const title = icon.localName === "title" ? icon.textContent : icon.getAttribute("title");
    if (icon !== el && title?.trim()) return tidy(title);
  }
  for (const icon of [...inner, el]) {
    const tagged = icon.localName.endsWith("-icon") ? (icon.getAttribute("name") ?? icon.getAttribute("icon")) : null;
    const testId = /^\w+Icon$/.exec(icon.getAttribute("data-testid") ?? "")?.[0];
    const declared = icon.getAttribute("data-icon") ?? tagged ?? testId ?? "";
    const words = ligatureOf(icon) || plainWords(declared) || classWords(icon);
    if (words) return words;
  }
  const icon = inner.find((part) => part.matches(ICONS));
  return (
    wordsIn(el.querySelector("use")?.href.baseVal.split("#")[1] ?? null) ||
    purposeIn(icon?.getAttribute("class") ?? null) ||
    wordsIn(fileName((icon ?? el).getAttribute("src")))
  );
}
