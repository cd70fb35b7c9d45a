// The page's part in automatic capture.

import { childrenOf, is, isElement } from "../dom/dom";
import { autocompleteOf } from "../dom/roles";
import { isVisible } from "../dom/visibility";
import { discard, layer, piece } from "../overlay/layer";
import { isSecret } from "./secrets";

const TOAST_MS = 3500;

function asksForSecret(el: HTMLElement): boolean {
  if (!is(el, "input")) return childrenOf(el).some((child) => isElement(child) && asksForSecret(child));
  const label = `${el.labels?.[0]?.textContent ?? ""} ${el.ariaLabel ?? ""} ${el.placeholder}`;
  return (isSecret(el, label) || /\b(username|webauthn|cc-)/.test(autocompleteOf(el))) && isVisible(el);
}

/** True where a login or a payment is asked for. */
export function isSensitive(): boolean {
  return asksForSecret(document.documentElement);
}

export function toastMemorised(): void {
  const toast = piece("badge toast", layer());
  toast.role = "status";
  toast.textContent = chrome.i18n.getMessage("toastMemorised");
  setTimeout(discard, TOAST_MS, toast);
}
