// What a control's markup says will happen: the request that it sends, and the question that it asks first.

import type { Declared, Facts, Param } from "../../gen/link/types.gen";
import { parseUrl } from "../../shared/address";
import { clip, tidy } from "../../shared/markup";
import { is } from "../dom/dom";
import { firstAttribute } from "./parts";

const MAX_PARAMS = 40;
const MAX_ADDRESS = 500;
const MAX_QUESTION = 300;
const METHODS = ["data-method", "data-turbo-method", "data-http-method"];
const ADDRESSES = ["href", "data-url", "data-href", "data-to", "data-endpoint"];
const CONFIRMS = ["data-confirm", "data-turbo-confirm", "hx-confirm", "wire:confirm", "data-confirm-message"];
const PLAIN_WORDS = /^([\p{L}_.:/ -]{1,40}|[01])$/u;
const TOKEN = /token|csrf|xsrf|nonce|secret|session|sig|key|auth|pass/i;

function formSentBy(control: HTMLElement): HTMLFormElement | undefined {
  const submits = (is(control, "button") || is(control, "input")) && /^(submit|image)$/.test(control.type);
  return (submits && control.form) || undefined;
}

function paramsOf(form: HTMLFormElement, control: HTMLElement): Param[] {
  // A field named "elements" or "querySelectorAll" hides the form's own property.
  const members = [...Reflect.get(HTMLFormElement.prototype, "elements", form)] as HTMLInputElement[];
  const sent = members.filter(
    (el) => el === control || el.type === "hidden" || el.localName === "select" || el.checked,
  );
  return sent
    .filter(({ name, disabled }) => name && !disabled && !TOKEN.test(name))
    .filter((el) => PLAIN_WORDS.test(el.value) || el === control || (el.type === "hidden" && el.value))
    .slice(0, MAX_PARAMS)
    .map(({ name, value }) => ({ name: clip(name, 100), value: PLAIN_WORDS.test(value) ? value : "1" }));
}

function absolute(address: string | undefined): string | undefined {
  const url = address === undefined ? undefined : parseUrl(address, document.baseURI);
  return url?.protocol.startsWith("http") ? url.href.slice(0, MAX_ADDRESS) : undefined;
}

function byHtmx(el: Element | undefined): Declared | undefined {
  for (const method of ["delete", "post", "put", "patch"]) {
    const address = firstAttribute(el, [`hx-${method}`, `data-hx-${method}`]);
    if (address) return { method, url: absolute(address) };
  }
  return undefined;
}

function byAttributes(control: HTMLElement): Declared | undefined {
  const code = control.getAttribute("onclick") ?? "";
  const method = firstAttribute(control, METHODS) ?? /\b(?:method|type)\s*:\s*["'](\w+)/.exec(code)?.[1];
  const fetched = /\bfetch\(\s*["'`]([^"'`]+)/.exec(code)?.[1];
  const address = fetched ?? firstAttribute(control, method ? ADDRESSES : ADDRESSES.slice(1));
  return method || address ? { method: method ?? "get", url: absolute(address) } : undefined;
}

export function declaredBy(control: HTMLElement): Declared | undefined {
  const form = formSentBy(control);
  if (!form) return byHtmx(control) ?? byAttributes(control);
  const method = firstAttribute(control, [...METHODS, "formmethod"]) ?? firstAttribute(form, [...METHODS, "method"]);
  if (method?.toLowerCase() === "dialog") return undefined;
  const action = control.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const request = byHtmx(control) ?? byHtmx(form) ?? { method: method ?? "get", url: absolute(action) };
  return { ...request, fields: paramsOf(form, control) };
}

export function questionsOf(control: HTMLElement): Pick<Facts, "confirm" | "prompt"> {
  const form = formSentBy(control);
  const code = `${control.getAttribute("onclick")} ${form?.getAttribute("onsubmit")}`;
  const confirm = firstAttribute(control, CONFIRMS) ?? firstAttribute(form, CONFIRMS);
  const prompt = /\bconfirm\(\s*(["'`])((?:\\.|(?!\1).)*)\1/.exec(code)?.[2]?.replace(/\\n?/g, " ");
  return { confirm: confirm && clip(tidy(confirm), MAX_QUESTION), prompt: prompt && clip(tidy(prompt), MAX_QUESTION) };
}
