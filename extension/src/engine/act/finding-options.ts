// Finds an option in the open list of a select that a page has built itself: as it is, by searching, or by scrolling.
import { noSuchOption } from "../../page/act/option-words";
import type { Offer, Option } from "../../page/act/options";
import { label, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { settle } from "../tab/settle";
import { sleep } from "../time";
import { type Field, typeAtOnce } from "./typing";

export const OPTIONS_MS = 3000;
/** A list that shows other options gets this long to add the wanted one. */
const SHOWN_MS = 600;
const POLL_MS = 50;
const MAX_SCROLLS = 200;

export const offerOf = (run: Run, { frame, handle }: Field, wanted: string): Promise<Offer> =>
  frame.call("offer", handle, wanted, run.exact);

/** Looks at the list until it has the very name, or for as long as `patience` allows for what it has. */
export async function awaitOffer(
  run: Run,
  field: Field,
  wanted: string,
  patience: (offer: Offer) => number,
): Promise<Offer> {
  const began = Date.now();
  for (;;) {
    await settle(run, run.actedAt ?? began);
    const offer = await offerOf(run, field, wanted);
    if (offer.exact || Date.now() - began >= run.allow(patience(offer))) return offer;
    await sleep(POLL_MS, run.signal);
  }
}

/** What a list shows while it searches is old, or only says so. */
const whileSearching = (offer: Offer): number => (offer.matches.length > 0 ? SHOWN_MS : OPTIONS_MS);

/** Goes through a list that draws only the options in view. It stops at the very name. */
async function scrollFor(run: Run, field: Field, wanted: string, first: Offer): Promise<Offer> {
  const { frame, handle } = field;
  const names = new Set(first.names);
  const matches = new Map(first.matches.map((match) => [match.name, match]));
  let moved =
    (await frame.call("scrollOptions", handle, "start")) || (await frame.call("scrollOptions", handle, "next"));
  for (let step = 0; moved && step < MAX_SCROLLS && run.allow(1) > 0; step++) {
    await frame.call("settle", 0);
    const offer = await offerOf(run, field, wanted);
    for (const name of offer.names) names.add(name);
    if (offer.exact) return { ...offer, names: [...names] };
    for (const match of offer.matches) matches.set(match.name, match);
    moved = await frame.call("scrollOptions", handle, "next");
  }
  const [only, second] = matches.keys();
  const now = await offerOf(run, field, only ?? wanted);
  if (only && !second) return now.exact || only === wanted ? now : scrollFor(run, field, only, now);
  return { ...first, matches: [...matches.values()], names: [...names] };
}

/** A server may not find a whole label such as "Lyon, France", and a filter may not fold accents. */
function queriesFor(wanted: string): string[] {
  const start = wanted.split(/\s*[,(|]|\s[-–]\s/)[0] || wanted;
  return [...new Set([wanted, start])];
}

async function search(run: Run, field: Field, wanted: string, first: Offer): Promise<Offer> {
  const box = await field.frame.call("searchBoxOf", field.handle);
  if (!box) return first.matches.length > 0 ? first : awaitOffer(run, field, wanted, () => SHOWN_MS);
  const type = async (query: string) => {
    await typeAtOnce(run, { ...field, ...box, kind: field.kind === "editor" ? "editor" : "text" }, query);
    await field.frame.call("noteDraft", box.handle);
  };
  let offer = first;
  for (const query of queriesFor(wanted)) {
    await type(query);
    offer = await awaitOffer(run, field, wanted, whileSearching);
    if (offer.matches.length > 0) return offer;
  }
  if (first.names.length === 0) return offer;
  await type("");
  return awaitOffer(run, field, wanted, ({ names }) => (names.length < first.names.length ? SHOWN_MS : 0));
}

/** The very name is preferred to a likeness, wherever in the list it is. */
export async function lookFor(run: Run, field: Field, wanted: string, first: Offer): Promise<Offer> {
  let offer = first;
  if (!offer.exact) offer = await search(run, field, wanted, offer);
  if (!offer.exact) offer = await scrollFor(run, field, wanted, offer);
  return { ...offer, names: [...new Set([...first.names, ...offer.names])] };
}

/** The one option that an offer has, or why there is none. */
export function optionIn({ matches, names }: Offer, field: Field, wanted: string): Option | Refusal {
  const alike = [...new Set(matches.map(({ name }) => name))];
  const option = matches.find(({ disabled }) => !disabled);
  if (alike.length === 1) {
    const problem = { key: "option_disabled", value: alike[0] } as const;
    return option ?? new Refusal("fill", `The option ${quote(alike[0] ?? "")} is disabled.`).because(problem);
  }
  if (names.length > 0) return noSuchOption(wanted, alike, names);
  const problem = { key: "no_option", value: wanted } as const;
  return new Refusal("fill", `${label(field)} showed no option ${quote(wanted)}.`).because(problem);
}
