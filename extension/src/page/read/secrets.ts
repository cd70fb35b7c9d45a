// Which fields hold what a reading must not show. A password stays one however the page's eye button reveals it: by
// making its field a text field, by putting another field in its place, or by writing it out.
import { is, lineage } from "../dom/dom";
import { autocompleteOf, takesTyping } from "../dom/roles";

const SECRET_AUTOCOMPLETE = /password|one-time-code|cc-(number|csc|exp)/;
const SECRET_WORDS =
  /pass(word|wd|code|phrase|wort)|mot de passe|contraseña|\b(senha|pwd|pin|t?otp|2fa|mfa|cvv2?|cvc|csc)\b|(card|cc) ?(num|no\b)|(security|verification|one time|auth\w*) code/;
const HIDES_PASSWORD = ":is(button,[role=button]):is([aria-label*='hide password' i],[title*='hide password' i])";
const KEPT_PASSWORDS = 20;

const secrets = new WeakSet<Element>();
/** The latest password fields, each with the box in which another element may come to show its value. */
const passwords = new Map<HTMLInputElement, HTMLElement | undefined>();

function notePassword(field: HTMLInputElement): void {
  secrets.add(field);
  if (passwords.has(field)) return;
  passwords.set(field, lineage(field).slice(1, 3).at(-1));
  const [oldest] = passwords.keys();
  if (oldest && passwords.size > KEPT_PASSWORDS) passwords.delete(oldest);
}

const retyping = new MutationObserver((records) => {
  for (const { target, oldValue } of records) {
    if (oldValue?.toLowerCase() === "password") notePassword(target as HTMLInputElement);
  }
});

/** Notes the passwords that a person reveals between two readings. */
export function watchPasswords(): void {
  retyping.observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
}

/** Whether a text is a password, shown by an element beside its field or in its place. */
export function revealsPassword(text: string, el: HTMLElement): boolean {
  for (const [field, box] of passwords) {
    if (field === el || field.value === "" || field.value !== text.trim()) continue;
    const replaced = !field.checkVisibility();
    const near = !box?.isConnected || lineage(el).includes(box);
    // A user name may be the same as a weak password.
    if (near && (replaced || !is(el, "input"))) return true;
  }
  return false;
}

function isCardNumber(value: string): boolean {
  const digits = value.replace(/[ -]/g, "");
  if (!/^[2-6]\d{13,18}$/.test(digits)) return false;
  const luhn = [...digits].reverse().map((digit, i) => (i % 2 ? Number("0246813579"[Number(digit)]) : Number(digit)));
  return luhn.reduce((sum, digit) => sum + digit) % 10 === 0;
}

function looksSecret(el: HTMLInputElement, name: string): boolean {
  const words = `${name} ${el.name} ${el.id}`.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_-]/g, " ");
  const hasEye =
    el.parentElement?.querySelector(HIDES_PASSWORD) && el.parentElement.querySelectorAll("input").length === 1;
  return (
    (el.maxLength === 1 && takesTyping(el)) ||
    SECRET_WORDS.test(words.toLowerCase()) ||
    hasEye === true ||
    getComputedStyle(el).getPropertyValue("-webkit-text-security") !== "none"
  );
}

export function isSecret(el: HTMLElement, name: string): boolean {
  if (!is(el, "input") && !is(el, "select")) return false;
  if (is(el, "input") && (el.type === "password" || revealsPassword(el.value, el))) notePassword(el);
  if (is(el, "input") && looksSecret(el, name)) secrets.add(el);
  if (SECRET_AUTOCOMPLETE.test(autocompleteOf(el))) secrets.add(el);
  return secrets.has(el) || isCardNumber(el.value);
}
