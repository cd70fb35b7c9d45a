// Tells a page that is there for logging in from one that has a login box beside its content.

import type { Block, Content } from "../../gen/link/types.gen";
import { fold } from "../../shared/markup";
import { lineage, queryAll } from "../dom/dom";
import { frameElement } from "../dom/frames";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { dialogAround } from "../facts/passage";
import { asksForLogin, LOGIN_PATH } from "../target/meaning";
import { blocksIn } from "./blocks";

const MARGINS = "header,nav,aside,footer,[role=banner],[role=navigation],[role=complementary],[role=contentinfo]";
const WHO = "input[type=email],input[autocomplete~=username]";
const SUBMIT = "button,input[type=submit],[role=button]";
/** With more text than this around it, a form is not what the page is about. */
const SHORT_PAGE = 1500;
const SENTENCE_WORDS = 4;
/** Of the window. */
const LARGE_SHARE = 1 / 3;

export const atLoginAddress = (): boolean =>
  LOGIN_PATH.test(`${location.hostname} ${location.pathname} ${location.hash.split("?")[0]}`);

/** The field's form, or else the nearest element that also holds a button. */
function formOf(field: HTMLElement): HTMLElement {
  const around = lineage(field).filter((el) => el !== document.body && el !== document.documentElement);
  return around.find((el) => el.querySelector(SUBMIT) || el.localName === "form") ?? field;
}

const speaksOfLogin = (text: string): boolean => LOGIN_PATH.test(text.replace(/\b(log|sign)(?:ged|ed)? /gi, "$1-"));

/** A figure or a sentence, as opposed to a greeting, a link or the small print. */
function isContent({ text, heading, control, footer }: Block): boolean {
  if (heading || control || footer || text.includes("©") || speaksOfLogin(text)) return false;
  return /\d/.test(text) || text.split(" ").length >= SENTENCE_WORDS;
}

export function loginForm(): Content["login"] {
  if (!asksForLogin()) return undefined;
  const field = queryAll("input[type=password]").find(isVisible) ?? queryAll(WHO).find(isVisible);
  if (!field || field.closest("dialog:modal,[aria-modal=true]")) return "page";
  return standingOf(formOf(field), field);
}

/**
 * Whether a child frame is a mere box beside this page's content. One that is large, lies over the page or is at a
 * sign-in address is what the page is there for.
 */
export function isBesideContent(frameId: number): boolean {
  const frame = frameElement(frameId);
  if (!frame || atLoginAddress() || dialogAround(frame)) return false;
  const isLarge = frame.offsetWidth * frame.offsetHeight > innerWidth * innerHeight * LARGE_SHARE;
  return !isLarge && standingOf(frame, frame) === "box";
}

function standingOf(form: HTMLElement, field: HTMLElement): Content["login"] {
  const margins = queryAll(MARGINS);
  const elsewhere = new Set([form, ...margins].flatMap(blocksIn).map(({ text }) => text));
  const rest = blocksIn(document.documentElement).filter(({ text }) => !elsewhere.has(text));
  if (rest.reduce((sum, { text }) => sum + text.length, 0) > SHORT_PAGE) return "box";
  if (rest.length > 0 && margins.some((margin) => margin.contains(field))) return "box";

  const title = queryAll("h1").find(isVisible) ?? queryAll("h2").find(isVisible);
  const titles = [document.title, title ? textOf(title) : ""].filter(Boolean).map(fold);
  const buttons = queryAll(SUBMIT, form).map((button) => fold(textOf(button) || (button.getAttribute("value") ?? "")));
  if (titles.some((text) => speaksOfLogin(text) || buttons.includes(text))) return "page";
  if (form.contains(document.activeElement) || form.querySelector("[autofocus]")) return "page";
  const titleFollows = title && form.compareDocumentPosition(title) === Node.DOCUMENT_POSITION_FOLLOWING;
  return titleFollows || rest.some(isContent) ? "box" : "page";
}
