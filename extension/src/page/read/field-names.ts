// What a person would call a field that has no name of ARIA's. It stays the same while the field is used.
import { tidy } from "../../shared/markup";
import { is } from "../dom/dom";
import { SLIDER_HANDLE, TOGGLES } from "../dom/roles";
import { columnHeading, groupLabel, nearbyLabel, toggleLabel, widgetLabel } from "./captions";
import { datePart } from "./date-parts";
import { generatedText, iconWords } from "./icons";
import { attribute, hasWords, labelsOf, labelText, tooltipOf, withoutShortcut, wordsOf } from "./label-text";
import { wordsIn } from "./markup-words";

const PLACEHOLDERS = ["placeholder", "aria-placeholder", "data-placeholder"];
/** A placeholder that shows how to write the value, and not what it is. */
const PATTERN = /^([dmyhja]{2,4}[-/.: ]){1,4}[dmyhja]{2,4}$/i;
const OWN_CAPTION = "strong,b,label,legend,h2,h3,h4,h5,h6";
const OWN_LIMIT = 60;

/** A name that was worked out, and whether what it came from still stands. */
interface Guess {
  name: string;
  holds(): boolean;
}

const guesses = new WeakMap<Element, Guess>();

/** A guess that only a label or another placeholder overrules, since using the field takes its source away. */
const lasting = (name: string): Guess | undefined => (name ? { name, holds: () => true } : undefined);

/** A label is kept while it stands, even when the page puts a message or a tag between it and its field. */
function standing(label: { node: Node; text: string } | undefined): Guess | undefined {
  const content = label?.node.textContent;
  return label && { name: label.text, holds: () => label.node.isConnected && label.node.textContent === content };
}

const passing = (name: string): Guess | undefined => (name ? { name, holds: () => false } : undefined);

const placeholderOf = (el: HTMLElement): string =>
  withoutShortcut(PLACEHOLDERS.map((name) => attribute(el, name)).find(hasWords) ?? "");

/** What an empty field shows in itself by other means than its placeholder attribute. */
function drawnPlaceholder(el: HTMLElement): string {
  if (is(el, "select"))
    return el.options[0]?.value === "" ? tidy(el.options[0].label).replace(/^[-– ]+|[-– ]+$/g, "") : "";
  const inner = el.querySelector<HTMLElement>("[data-placeholder]");
  if (inner) return attribute(inner, "data-placeholder");
  const around = el.parentElement?.parentElement;
  const near = "[class*=placeholder i]:not(input,textarea)";
  const alone = around && around.querySelectorAll("input:not([type=hidden]),[contenteditable=true]").length <= 1;
  const drawn = (alone ? around : el).querySelector<HTMLElement>(near);
  const text =
    drawn && !drawn.contains(el) ? wordsOf(drawn) : [el, ...el.children].slice(0, 2).map(generatedText).join("");
  return hasWords(text) ? text : "";
}

/** What a select of the page's own shows, apart from its list. */
function ownText(el: HTMLElement): string {
  if (el.matches("input,select,textarea,[role=listbox],[role=slider],[role=spinbutton]") || el.isContentEditable)
    return "";
  const text = wordsOf(el, {
    spoken: false,
    skip: (inner) => inner.matches("[role=listbox],[role=menu],[role=option]"),
  });
  return hasWords(text) && text.length <= OWN_LIMIT ? text : "";
}

/** Its own text is a caption where it is set like one. Otherwise it may be the value. */
export function ownCaption(el: HTMLElement): string {
  const caption = el.querySelector<HTMLElement>(OWN_CAPTION);
  const text = caption ? wordsOf(caption, { spoken: false }) : "";
  return text && ownText(el).startsWith(text) ? text : "";
}

/** The words in the box of a select's search field, while nothing is typed there. */
function promptAround(el: HTMLElement): string {
  const box = el.parentElement;
  const isSearch = is(el, "input") && el.role === "combobox" && el.value === "";
  return isSearch && box && box !== document.body ? ownText(box) : "";
}

/** The name and the id are what the page's author calls it. A class tells only how it looks. */
function keyWords(el: HTMLElement): string {
  const id = el.id || (el.matches(SLIDER_HANDLE) ? (el.parentElement?.id ?? "") : "");
  const isGenerated = /\d.*[a-z]|[:«]|^_r_|^(mui|rc|react|radix|ember|ext)[-_\d]/i.test(id);
  return wordsIn(el.getAttribute("name")) || (isGenerated ? "" : wordsIn(id));
}

function guessToggle(el: HTMLElement): Guess | undefined {
  const pictured = [...labelsOf(el), ...(el.firstElementChild ? [el] : [])];
  return (
    passing(wordsOf(el, { spoken: false })) ??
    standing(toggleLabel(el)) ??
    passing(widgetLabel(el) || pictured.map(iconWords).join("") || columnHeading(el) || keyWords(el))
  );
}

function guessField(el: HTMLElement): Guess | undefined {
  const near = () => nearbyLabel(el, "before");
  // Two texts side by side before a select that has its own are another's label and value.
  const isPair = (node: Node) => (node as Element).childElementCount > 1 && !(node as Element).matches("label");
  const single = () => [near()].find((label) => label && !(isPair(label.node) && ownText(el)));
  return (
    passing(ownCaption(el)) ??
    standing(single()) ??
    passing(groupLabel(el) || columnHeading(el)) ??
    lasting(drawnPlaceholder(el) || ownText(el)) ??
    lasting(PATTERN.test(placeholderOf(el)) ? "" : keyWords(el) || promptAround(el) || datePart(el))
  );
}

export function fieldName(el: HTMLElement, role: string): string {
  const isToggle = TOGGLES.has(role);
  const tied = labelText(el) || (isToggle ? "" : widgetLabel(el));
  if (hasWords(tied)) return tied;
  const earlier = guesses.get(el);
  // A select's tooltip is often its value.
  const tooltip = role === "combobox" && !is(el, "input") ? "" : tooltipOf(el);
  const placeholder = isToggle ? "" : placeholderOf(el);
  const stated = lasting(tooltip || (PATTERN.test(placeholder) ? "" : placeholder));
  const guess = stated ?? (earlier?.holds() ? earlier : isToggle ? guessToggle(el) : guessField(el));
  if (guess) guesses.set(el, guess);
  return guess?.name ?? (placeholder || tied);
}
