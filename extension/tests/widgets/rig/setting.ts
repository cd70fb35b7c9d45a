// Cases that set a widget with one call.
import { holds, type Widget } from "./widget";

type Control = string | RegExp;

export const fills = (name: string, control: Control, value: string, held: unknown = value): Widget => ({
  name,
  act: async ({ call, ref }) => call("fill_input", { ref: await ref(control), value }),
  judge: holds(held),
});

export const chooses = (name: string, control: Control, option: string, held: unknown = option): Widget => ({
  name,
  act: async ({ call, ref }) => call("select_option", { ref: await ref(control), option }),
  judge: holds(held),
});
