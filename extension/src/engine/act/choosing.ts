// Picks an option of a select that a page has built itself: opens it, finds the option, clicks it, checks.

import type { Evidence } from "../../page/act/chosen";
import { noSuchOption } from "../../page/act/option-words";
import type { Offer } from "../../page/act/options";
import { type Control, fold, label, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { settle } from "../tab/settle";
import { sleep } from "../time";
import { press } from "./input";
import { parseKey } from "./keys";
import { clickOn } from "./pointer";
import { type Field, typeAtOnce } from "./typing";

const OPTIONS_MS = 3000;
/** A list that shows other options gets this long to add the wanted one. */
const SHOWN_MS = 600;
const CHOSEN_MS = 1000;
const POLL_MS = 50;
const MAX_SCROLLS = 200;

async function awaitOffer(run: Run, { frame, handle }: Field, wanted: string, ms: number): Promise<Offer> {
  const began = Date.now();
  for (;;) {
    await settle(run, run.actedAt ?? began);
    const offer = await frame.call("offer", handle, wanted, run.exact);
    const patience = run.allow(offer.names.length > 0 ? Math.min(SHOWN_MS, ms) : ms);
    if (offer.matches.length > 0 || Date.now() - began >= patience) return offer;
    await sleep(POLL_MS, run.signal);
  }
}

/** Goes through a list that draws only the options in view. */
async function scrollFor(run: Run, { frame, handle }: Field, wanted: string, first: Offer): Promise<Offer> {
  const names = new Set(first.names);
  let moved =
    (await frame.call("scrollOptions", handle, "start")) || (await frame.call("scrollOptions", handle, "next"));
  for (let step = 0; moved && step < MAX_SCROLLS && run.allow(1) > 0; step++) {
    await frame.call("settle", 0);
    const offer = await frame.call("offer", handle, wanted, run.exact);
    if (offer.matches.some(({ name }) => fold(name) === fold(wanted))) return offer;
    for (const name of offer.names) names.add(name);
    moved = await frame.call("scrollOptions", handle, "next");
  }
  return { matches: (await frame.call("offer", handle, wanted, run.exact)).matches, names: [...names] };
}

async function findOption(run: Run, field: Field, wanted: string): Promise<Control> {
  const typable = field.kind === "text" || field.kind === "editor";
  const wasOpen = await field.frame.call("beforeChoosing", field.handle, wanted);
  if (!wasOpen) await clickOn(run, field);
  let offer = await awaitOffer(run, field, wanted, typable ? 0 : OPTIONS_MS);
  const all = offer.names;
  if (offer.matches.length === 0 && typable) {
    await typeAtOnce(run, field, wanted);
    offer = await awaitOffer(run, field, wanted, OPTIONS_MS);
  }
  if (offer.matches.length === 0) offer = await scrollFor(run, field, wanted, offer);
  const matches = [...new Set(offer.matches.map(({ name }) => name))];
  if (offer.matches[0] && matches.length === 1) return offer.matches[0];
  const names = offer.names.length > 0 ? offer.names : all;
  if (matches.length + names.length === 0)
    throw new Refusal("fill", `${label(field)} showed no option ${quote(wanted)}.`).because({
      key: "no_option",
      value: wanted,
    });
  if (!wasOpen) await press(run, field.frame, parseKey("Escape"));
  throw noSuchOption(wanted, matches, names);
}

async function clickOption(run: Run, { frame, handle }: Field, option: Control): Promise<Evidence> {
  await frame.call("beforeClickingOption", option);
  await clickOn(run, { ...option, frame });
  const end = Date.now() + run.allow(CHOSEN_MS);
  let evidence: Evidence;
  do {
    await settle(run, run.actedAt ?? 0);
    evidence = await frame.call("evidenceOfChoice", handle, option);
  } while (evidence === "none" && Date.now() < end);
  return evidence;
}

/** Returns the option's name. */
export async function choose(run: Run, field: Field, wanted: string): Promise<string> {
  const { frame, handle, ref } = field;
  const option = await findOption(run, field, wanted);
  run.chosen.push({ ref, value: option.name.endsWith("…") ? wanted : option.name });
  if (await frame.call("isTicked", option.handle)) return option.name; // a click would take it off again
  let evidence = await clickOption(run, field, option);
  if (evidence === "unticked") evidence = await clickOption(run, field, option);
  if (evidence === "none" || evidence === "unticked") {
    const message = `The option "${option.name}" was clicked, but ${label(field)} does not show it as chosen.`;
    throw new Refusal("fill", message).because({ key: "not_chosen", value: option.name });
  }
  run.changed = true;
  // A menu of ticks often takes them only when it closes.
  if (evidence === "ticked" && (await frame.call("mayEscape", handle))) await press(run, frame, parseKey("Escape"));
  return option.name;
}
