import IMask from "imask";
import { offer } from "../rig/offer";

const masked = (mask: string) => (root: HTMLElement) => {
  root.innerHTML = "<label>Number <input></label>";
  const field = IMask(root.querySelector("input") as HTMLElement, { mask, lazy: false });
  return () => field.unmaskedValue;
};

offer({ phone: masked("+1 (000) 000-0000") });
