// Chooses in a select that a page has built itself: one option, several, or a path through its levels.

import type { Holding } from "../../page/act/chosen";
import { itemsOf, listed, mentions, sameOption, stepsOf } from "../../page/act/option-words";
import type { Offer, Option } from "../../page/act/options";
import { label, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { settle } from "../tab/settle";
import { awaitOffer, lookFor, OPTIONS_MS, offerOf, optionIn } from "./finding-options";
import { press } from "./input";
import { parseKey } from "./keys";
import { clickOn } from "./pointer";
import type { Field } from "./typing";

const CHOSEN_MS = 1000;

export interface Choice {
  /** The option's own name, or the names of several. */
  name: string;
  /** For the reply, where the select shows more than the name or something else. */
  remark: string;
}

interface Opened {
  offer: Offer;
  /** What the select showed before. */
  pieces: string[];
}

interface Picked extends Holding {
  name: string;
}

async function open(run: Run, field: Field, wanted: string): Promise<Opened> {
  const { frame } = field;
  const { open, face, pieces } = await frame.call("beforeChoosing", field.handle);
  if (!open) await clickOn(run, { ...face, frame });
  const typable = field.kind === "text" || field.kind === "editor";
  const offer = await awaitOffer(run, field, wanted, ({ names }) => (typable || names.length > 0 ? 0 : OPTIONS_MS));
  return { offer, pieces };
}

/** An open list covers other fields, and many take their ticks only as they close. */
export async function closeList(run: Run, { frame }: Field): Promise<void> {
  if (!(await frame.call("isListOpen"))) return;
  if ((await frame.call("leaveOrEscape")) === "escape") await press(run, frame, parseKey("Escape"));
  await settle(run, run.actedAt ?? 0);
}

/** A replay needs the option's own name, also when its click takes the page away. */
function noteChosen({ chosen }: Run, { ref }: Field, value: string): void {
  if (chosen.at(-1)?.ref === ref) chosen.pop();
  chosen.push({ ref, value });
}

async function clickOption(run: Run, { frame }: Field, option: Option, rivals: string[]): Promise<Holding> {
  if (await frame.call("beforeClickingOption", option.handle, rivals)) return frame.call("evidenceOfChoice");
  await clickOn(run, { ...option, frame });
  const end = Date.now() + run.allow(CHOSEN_MS);
  let holding: Holding;
  do {
    await settle(run, run.actedAt ?? 0);
    holding = await frame.call("evidenceOfChoice");
  } while (/none|other/.test(holding.evidence) && Date.now() < end);
  return holding;
}

function notChosen(field: Field, { name, evidence, pieces, further }: Picked): Refusal {
  const shows = pieces.length > 0 ? ` It shows ${listed(pieces)}.` : "";
  const message =
    evidence === "branch"
      ? `${quote(name)} leads to more options: ${listed(further)}. Give the path, like ${quote(`${name} / ${further[0]}`)}.`
      : `The option ${quote(name)} was clicked, but ${label(field)} does not show it as chosen.${shows}`;
  return new Refusal("fill", message).because({ key: "not_chosen", value: name });
}

/** Picks one option of an open list. It is tried again if the list was drawn anew, or the click took it off. */
async function pick(run: Run, field: Field, wanted: string, { offer, pieces }: Opened, again = true): Promise<Picked> {
  // Some lists leave out what is chosen already.
  const held = offer.exact ? undefined : pieces.find((piece) => sameOption(piece, wanted));
  if (held && offer.names.length > 0) return { name: held, evidence: "held", pieces, further: [] };
  const found = await lookFor(run, field, wanted, offer);
  const option = optionIn(found, field, wanted);
  if (option instanceof Refusal) throw option;
  const name = option.name.endsWith("…") ? wanted : option.name;
  noteChosen(run, field, name);
  const holding = await clickOption(run, field, option, found.names).catch((error) => {
    if (!again || !(error instanceof Refusal && error.was)) throw error;
  });
  if (!holding) return pick(run, field, wanted, { offer: await offerOf(run, field, wanted), pieces }, false);
  if (holding.evidence === "lost" && again) return pick(run, field, wanted, await open(run, field, wanted), false);
  return { ...holding, name };
}

async function pickPath(run: Run, field: Field, steps: string[], first: Opened): Promise<Picked> {
  const { frame } = field;
  const names: string[] = [];
  const passed: string[] = [];
  let { offer } = first;
  for (const [i, step] of steps.entries()) {
    // A town may have its district's name, and then comes after it.
    const next = (found: Offer) => found.matches.filter(({ handle }) => !passed.includes(handle)).reverse();
    const waits = (found: Offer) => (next(found).length > 0 ? 0 : OPTIONS_MS);
    offer = await awaitOffer(run, field, step, waits);
    const matches = next(offer);
    if (i === steps.length - 1 && matches.length > 0) {
      const picked = await pick(run, field, step, { offer: { ...offer, matches, exact: true }, pieces: [] }, false);
      return { ...picked, name: [...names, picked.name].join(" / ") };
    }
    const option = optionIn({ ...offer, matches: matches.reverse() }, field, step);
    if (option instanceof Refusal) throw option;
    const branch = await frame.call("branchOf", option.handle);
    if (branch) await clickOn(run, { ...branch, frame });
    names.push(option.name);
    passed.push(option.handle);
  }
  throw new Refusal("arguments", "Not done: give an option.");
}

const isTaken = ({ evidence }: Holding): boolean => /held|marked|taken/.test(evidence);

async function pickSeveral(run: Run, field: Field, items: string[], first: Opened): Promise<Picked[]> {
  const picks: Picked[] = [];
  for (const item of items) {
    const opened =
      picks.length > 0 ? await open(run, field, item) : { ...first, offer: await offerOf(run, field, item) };
    const picked = await pick(run, field, item, opened).catch((error) => {
      if (picks.length > 0) run.say(`Chose only ${listed(picks.map(({ name }) => name))}.`);
      throw error;
    });
    picks.push(picked);
    if (!isTaken(picked)) break;
  }
  return picks;
}

/** "Lyon, France" is one option unless the select takes several, or has each part. */
async function pickAll(run: Run, field: Field, wanted: string): Promise<Picked[]> {
  const opened = await open(run, field, wanted);
  const { exact, names, several } = opened.offer;
  const isKnown = (part: string) => [...names, ...opened.pieces].some((name) => sameOption(name, part));
  const [steps, items] = [stepsOf(wanted), itemsOf(wanted, names)];
  if (exact) return [await pick(run, field, wanted, opened)];
  if (steps.length > 1 && isKnown(steps[0] ?? "")) return [await pickPath(run, field, steps, opened)];
  if (items.length > 1 && (several || items.every(isKnown))) return pickSeveral(run, field, items, opened);
  try {
    return [await pick(run, field, wanted, opened)];
  } catch (error) {
    const mayBeSeveral = items.length > 1 && field.wraps;
    if (!mayBeSeveral || !(error instanceof Refusal) || error.problem?.key !== "no_option") throw error;
    return pickSeveral(run, field, items, opened);
  }
}

export async function choose(run: Run, field: Field, wanted: string): Promise<Choice> {
  const picks = await pickAll(run, field, wanted).catch(async (error) => {
    if (error instanceof Refusal && error.fault === "fill") await closeList(run, field);
    throw error;
  });
  const name = picks.map((picked) => picked.name).join(", ");
  noteChosen(run, field, name);
  const failed = picks.find((picked) => !isTaken(picked));
  if (failed) throw notChosen(field, failed);
  run.changed = true;
  await closeList(run, field);
  // The last word is with what the select shows once it is closed.
  const closed = await field.frame.call("evidenceOfChoice");
  const { pieces } = closed;
  const isShown = (picked: Picked) => pieces.some((piece) => mentions(piece, picked.name));
  const last = picks.at(-1);
  if (last && closed.evidence === "other") throw notChosen(field, { ...closed, name: last.name });
  // "+2" stands for those that do not fit.
  const counts = pieces.some((piece) => /\d/.test(piece) && !picks.some((picked) => mentions(piece, picked.name)));
  const dropped = picks.find((picked) => picked.evidence === "held" && picked !== last && !isShown(picked));
  if (dropped && !counts && last && isShown(last)) throw notChosen(field, { ...closed, name: dropped.name });
  const isPlain = pieces.every((piece) => mentions(name, piece));
  return { name, remark: isPlain ? "" : `It shows ${listed(pieces)}.` };
}
