// What stays of a control when only its words change.
import type { Identity } from "../../gen/link/types.gen";
import { withoutQuery } from "../../shared/address";
import type { Handle } from "../../shared/markup";
import { is } from "../dom/dom";
import { elementOf } from "../dom/handles";
import { CONTROL_SELECTOR, leadsSomewhere, roleOf } from "../dom/roles";

const MAX_HREF = 500;

function hrefOf(el: HTMLElement): string | undefined {
  const leads = is(el, "a") && leadsSomewhere(el);
  return leads && el.href.length <= MAX_HREF ? el.href : undefined;
}

function placeInForm(el: HTMLElement): Identity {
  const form = (el as HTMLInputElement).form ?? el.closest("form");
  if (!form) return {};
  const role = roleOf(el);
  const alike = [...form.querySelectorAll<HTMLElement>(CONTROL_SELECTOR)].filter(
    (other) => other === el || (roleOf(other) === role && other.checkVisibility()),
  );
  // The property would be a field that is named "action".
  const action = el.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const place = alike.indexOf(el) + 1;
  return { action: withoutQuery(action, document.baseURI), ...(place > 0 && { place, of: alike.length }) };
}

export function identityOf(el: HTMLElement): Identity {
  const id = el.getAttribute("id") ?? "";
  return {
    id: id === "" || /\d/.test(id) ? undefined : id,
    name: el.getAttribute("name") || undefined,
    href: hrefOf(el),
    ...placeInForm(el),
  };
}

/** The controls that share a mark with an identity. */
export function withIdentity(handles: Handle[], wanted: Identity): Handle[] {
  return handles.filter((handle) => {
    const own = identityOf(elementOf(handle));
    const shares = (mark: keyof Identity) => own[mark] !== undefined && own[mark] === wanted[mark];
    return shares("id") || shares("name") || shares("href") || (shares("action") && shares("place"));
  });
}
