// An action in words, for the panel and for the worker's notifications. Its text is a model's to read, and is not used.
import type { Action, Details } from "../gen/api/types.gen";
import type { Worded } from "./failure";
import { isEnglish, type Language, quote } from "./language";

/** A control as a model is told of it: its ref, its role and its quoted name. Several are divided by commas. */
const CONTROL = /(^|, )(?:\[\d+\] )?[\w-]+ "(.*?)"(?=$|, | \()/g;

/** Leaves of each control only its name, since a role is an English word. */
export function controlNames(target: string, language: Language): string {
  return target.replace(CONTROL, (_, comma: string, name: string) => (name ? comma + quote(name, language) : ""));
}

export function sayTool(tool: string, language: Language): string {
  return language.text(`tool.${tool}`) ?? tool.replaceAll("_", " ");
}

/** What an approval is asked for. */
export function sayAsked({ tool, target = "" }: Details, language: Language): string {
  return `${sayTool(tool, language)} ${isEnglish(language) ? target : controlNames(target, language)}`;
}

/** The name of a value in an approval is a page's own, unless it is that of the tool's argument. */
export function sayValueName({ tool }: Details, name: string, language: Language): string {
  return language.text(`argument.${tool}.${name}`) ?? name;
}

/** Why an action did not succeed. The hub chooses the same sentences for a run that it stops. */
export function whyOf({ state, reason, problem, fault }: Action, language: Language): Worded | undefined {
  if (reason || state === "done" || state === "running") return reason;
  const { key = state === "failed" ? "other" : state, value = "", detail = "", options = [] } = problem ?? {};
  const params = { value, detail, options: options.map((option) => quote(option, language)).join(", ") };
  const sentence = (name: string) => ({ key: `action_${name}`, params, message: "" });
  if (fault === "arguments" && key === "other") return sentence("bad_call");
  if (key === "not_loaded" && value && detail) return sentence("not_loaded_from");
  if (key === "value_refused" && detail) return sentence("holds_other");
  return sentence(key === "covered" && !detail ? "not_ready" : key);
}

/** What an action typed, chose or pressed. Its arguments are as a model gave them, so they may be anything. */
export function enteredBy(action: Action): string[] {
  if (action.concerns?.some((concern) => concern === "password" || concern === "card")) return ["••••"];
  const entered: string[] = [];
  try {
    JSON.parse(action.arguments, (name, value: unknown) => {
      if (/^(value|option|key|file)$/.test(name) && typeof value !== "object") entered.push(String(value));
      return value;
    });
  } catch {
    return [];
  }
  return entered;
}
