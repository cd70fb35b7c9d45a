// What a control is called: its accessible name, else the text near it, else what its icon means.

import { clip, quote, readable, squeeze } from "../../shared/markup";
import { is, isText } from "../dom/dom";
import { isPane } from "../dom/panes";
import { TOGGLES, VALUED } from "../dom/roles";
import { textOf } from "../dom/text";
import { faceLabel, switchLabel } from "./captions";
import { holdsControls, isControl } from "./clickables";
import { fieldName } from "./field-names";
import { generatedText, glyphMeaning, iconWords, ligatureOf } from "./icons";
import { attribute, authoredName, hasWords, labelText, tooltipOf, withoutShortcut, wordsOf } from "./label-text";
import { fileName, idWords, wordsIn } from "./markup-words";
import { purposeIn, wiredPurpose } from "./purposes";

export const NAME_LIMIT = 100;
/** A longer text is shown after its control in full, so the name need only tell it from others. */
const HEADLINE_LIMIT = 50;

const CROSS_CLASS = /[-_](close|remove|delete|clear)(\s|$)/;
const NESTED = "[role=group],[role=menu],[role=tabpanel],[role=region]";

/** It may draw other words than those that it holds. */
const isComponent = (el: HTMLElement): boolean => el.localName.includes("-");

function contentName(el: HTMLElement, role: string): string {
  if (is(el, "input")) {
    return attribute(el, "value") || attribute(el, "alt") || { submit: "Submit", reset: "Reset" }[el.type] || "";
  }
  const only = el.firstChild;
  const plain = only && isText(only) && !only.nextSibling && only.data.length <= NAME_LIMIT && !isComponent(el);
  if (plain) return ligatureOf(el) ? "" : squeeze(readable(only.data));
  const skip = role === "link" ? undefined : (inner: Element) => inner.matches(NESTED);
  const veiled = !el.checkVisibility({ visibilityProperty: true });
  const text = wordsOf(el, { limit: NAME_LIMIT + 2, skip, veiled });
  // What a row or a card holds is shown after it, so its first words are name enough.
  if (!role && (text.length > NAME_LIMIT || holdsControls(el) || el.matches("tr,[role=row]")))
    return clip(wordsOf(el, { spoken: false, limit: 0, skip: isControl }) || text, HEADLINE_LIMIT);
  if (text.length <= NAME_LIMIT) return /^(button|menuitem)/.test(role) ? withoutShortcut(text) || text : text;
  const heading = el.querySelector("h1,h2,h3,h4,h5,h6");
  return (heading && textOf(heading)) || clip(text, HEADLINE_LIMIT);
}

/** The last resort for a control that shows neither words nor a known icon. */
function markupHint(el: HTMLElement): string {
  const picture = () => {
    const { backgroundImage, content } = getComputedStyle(el);
    return fileName(/url\(.*/.exec(backgroundImage + content)?.[0] ?? "");
  };
  return (
    wordsIn(el.getAttribute("name")) ||
    wiredPurpose(el) ||
    idWords(el.id) ||
    (CROSS_CLASS.test(el.getAttribute("class") ?? "") && glyphMeaning("×", el)) ||
    purposeIn(el.getAttribute("class")) ||
    wordsIn(picture()) ||
    wordsIn(fileName(el.getAttribute("href")))
  );
}

/** A picture character that has no fixed meaning is followed by what its markup says of it. */
const explained = (glyph: string, el: HTMLElement): string =>
  /^[ -~]+$/.test(glyph) ? glyph : `${glyph} ${purposeIn(el.getAttribute("class"))}`.trim();

function pressedName(el: HTMLElement, role: string): string {
  const text = contentName(el, role);
  if (hasWords(text) || (text && role === "option")) return text;
  const told = labelText(el) || tooltipOf(el) || attribute(el, "alt");
  if (told) return told;
  if (text) return glyphMeaning(text, el) ?? explained(text, el);
  const generated = generatedText(el);
  if (/\p{L}{2}/u.test(generated) && !/icon|awesome|symbols/i.test(getComputedStyle(el, "::before").fontFamily))
    return generated;
  const icon = iconWords(el);
  const meaning = (icon === "close" ? glyphMeaning("×", el) : icon) || glyphMeaning(generated, el);
  return meaning || faceLabel(el) || switchLabel(el) || markupHint(el);
}

/** Never by its content, which changes as it is scrolled. */
function paneName(el: HTMLElement): string {
  const before = el.previousElementSibling as HTMLElement | null;
  const heading = before?.matches("h1,h2,h3,h4,h5,h6,[role=heading],label,legend") ? wordsOf(before) : "";
  // A heading's count changes with the content.
  return authoredName(el) || idWords(el.id) || clip(heading.replace(/\s*\(\d+\)$/, ""), HEADLINE_LIMIT);
}

/** `role` is the element's own, or "". The name holds no double quote. */
export function nameOf(el: HTMLElement, role: string): string {
  if (el === document.body && !role) return "";
  if (!role && isPane(el, getComputedStyle(el))) return quote(paneName(el)).slice(1, -1);
  const isField = VALUED.has(role) || TOGGLES.has(role);
  const name = authoredName(el) || (isField ? fieldName(el, role) : pressedName(el, role));
  return clip(name, NAME_LIMIT).replaceAll('"', "'");
}
