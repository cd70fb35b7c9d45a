import type { Definition } from "../../../src/gen/api/types.gen";

/**
 * "Repeat for each item like this one", from the step whose target or row holds `item`. With `keep`, the user then
 * leaves only that one of the row's texts.
 */
export function forEachItem(item: string, keep?: string) {
  return (taught: Definition): Definition => {
    const at = taught.steps.findIndex(({ target }) => JSON.stringify(target ?? {}).includes(item));
    const [first, ...rest] = taught.steps.slice(at);
    if (at < 0 || !first?.target) throw new Error(`The workflow has no step on "${item}" to repeat.`);
    const { site, on_login } = first;
    const target = keep ? { ...first.target, row: [keep] } : first.target;
    const steps = [{ ...first, target }, ...rest];
    return { ...taught, steps: [...taught.steps.slice(0, at), { do: "each", target, site, on_login, steps }] };
  };
}
