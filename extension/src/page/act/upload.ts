// Puts a file from the hub into a file input.
import type { File as HubFile } from "../../gen/link/types.gen";
import { type Handle, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { is, queryAll } from "../dom/dom";
import { verified } from "../dom/handles";
import { announce } from "./native";

declare global {
  /** The input whose chooser the debugger has intercepted. It may be in no document. */
  var errandChooser: HTMLInputElement | undefined;
}

function inputOf(el: HTMLElement): HTMLInputElement | undefined {
  const [only, second] = is(el, "input") ? [el] : is(el, "label") ? [el.control] : queryAll("input[type=file]", el);
  return only && !second && is(only, "input") && only.type === "file" ? only : undefined;
}

function accepts(input: HTMLInputElement, { name, mime }: HubFile): boolean {
  const kinds = input.accept
    .toLowerCase()
    .split(",")
    .map((kind) => kind.trim())
    .filter(Boolean);
  const fits = (kind: string) =>
    kind.startsWith(".") ? name.toLowerCase().endsWith(kind) : kind === "*/*" || mime.startsWith(kind.replace("*", ""));
  return kinds.length === 0 || kinds.some(fits);
}

export const hasFileInput = (handle: Handle): boolean => inputOf(verified(handle)) !== undefined;

/** Gives the file to the element's input or, with no handle, to the input whose chooser was opened. */
export function giveFile(handle: Handle | null, file: HubFile): void {
  const input = handle ? inputOf(verified(handle)) : globalThis.errandChooser;
  globalThis.errandChooser = undefined;
  if (!input) throw new Refusal("fill", "That control takes no file.").because({ key: "not_a_field" });
  if (input.disabled) throw new Refusal("not_ready", "The file field is disabled.").because({ key: "disabled" });
  if (!accepts(input, file)) throw new Refusal("fill", `The field takes only ${quote(input.accept)} files.`);
  const text = atob(file.data);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const transfer = new DataTransfer();
  for (const earlier of input.multiple ? (input.files ?? []) : []) transfer.items.add(earlier);
  transfer.items.add(new File([bytes], file.name, { type: file.mime }));
  input.files = transfer.files;
  announce(input);
}
