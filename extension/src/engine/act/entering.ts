// Finishes a value in a field where typing alone sets nothing: a select that is searched, a tag field, a number.
import { itemsOf, listed, mentions, quotes, sameOption } from "../../page/act/option-words";
import { label, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { settle } from "../tab/settle";
import { sleep } from "../time";
import { choose, closeList } from "./choosing";
import { awaitOffer } from "./finding-options";
import { press } from "./input";
import { parseKey } from "./keys";
import { clickOn } from "./pointer";
import { differs, type Field, holdsValue, leave, shownIn, typeAtOnce, typeInto, typeKeys } from "./typing";

const SUGGESTIONS_MS = 1000;
/** A select drops a search this soon after it has lost the focus. */
const DROP_MS = 250;

const mayBeTag = (text: string): boolean => text.split(/\s+/).length <= 5 && !/[.!?]$/.test(text);

async function isEmptied(run: Run, field: Field): Promise<boolean> {
  await settle(run, run.actedAt ?? 0);
  return !(await shownIn(field))?.value.trim();
}

/** Ends a tag by its option, by a comma or by Enter. Enter is not pressed where it would take some other option. */
async function endTag(run: Run, field: Field, tag: string): Promise<"picked" | "made" | undefined> {
  const { frame, handle } = field;
  const waits = ({ names }: { names: string[] }) => (field.suggests && names.length === 0 ? SUGGESTIONS_MS / 2 : 0);
  const { exact, matches, names } = await awaitOffer(run, field, tag, waits);
  if (exact && matches[0]) {
    await clickOn(run, { ...matches[0], frame });
    await settle(run, run.actedAt ?? 0);
    return "picked";
  }
  await typeKeys(run, field, ",");
  if (await isEmptied(run, field)) return "made";
  await press(run, frame, parseKey("Backspace"));
  if (field.kind !== "text" || names.some((name) => mentions(name, tag) && !quotes(name, tag)) || names.length > 1)
    return undefined;
  await frame.call("settle", 0);
  await frame.call("holdForms", handle);
  await press(run, frame, parseKey("Enter"));
  await frame.call("holdForms", null);
  return (await isEmptied(run, field)) ? "made" : undefined;
}

/** Adds each item that is not there yet. Undefined if the field makes no tag of the first. */
async function addTags(run: Run, field: Field, value: string): Promise<string | undefined> {
  const { frame, handle } = field;
  const tags = itemsOf(value);
  const has = (pieces: string[], tag: string) => pieces.some((piece) => sameOption(piece.replace(/[×✕]/g, ""), tag));
  const ways = new Set<string>();
  for (const tag of tags) {
    if (has((await frame.call("beforeChoosing", handle)).pieces, tag)) continue;
    await typeAtOnce(run, field, tag);
    await frame.call("noteDraft", handle);
    const way = await endTag(run, field, tag);
    if (!way && ways.size === 0) return undefined;
    if (!way) break;
    ways.add(way);
  }
  await closeList(run, field);
  const pieces = await frame.call("shownPieces");
  const missing = tags.filter((tag) => !has(pieces, tag) && !pieces.some((piece) => mentions(piece, tag)));
  const isCut = pieces.some((piece) => /^\+\s*\d/.test(piece));
  if (missing.length > 0 && !isCut) {
    const shows = pieces.length > 0 ? listed(pieces) : "nothing";
    const problem = { key: "value_refused", value: missing.join(", "), detail: pieces.join(", ") } as const;
    throw new Refusal("fill", `${label(field)} did not take ${listed(missing)}: it shows ${shows}.`).because(problem);
  }
  if (ways.has("picked") && !ways.has("made"))
    run.chosen.push({ ref: field.ref, value: tags.join(", "), listed: true });
  // The comma tells a replay to end the tag.
  else if (tags.length === 1) run.chosen.push({ ref: field.ref, value: `${tags[0]},` });
  run.changed = true;
  return `It shows ${listed(pieces)}.`;
}

async function chooseInstead(run: Run, field: Field, value: string): Promise<string> {
  const choice = await choose(run, field, value);
  for (const chosen of run.chosen) if (chosen.ref === field.ref) chosen.listed = true;
  return `Chose ${quote(choice.name)}. ${choice.remark}`.trim();
}

/** A search box keeps its text when it loses the focus. A select drops it, and so needs its option clicked. */
async function typeOrChoose(run: Run, field: Field, value: string): Promise<string> {
  const { frame, handle } = field;
  await frame.call("beforeChoosing", handle);
  const remark = await typeInto(run, field, value);
  await frame.call("noteDraft", handle);
  const offer = await awaitOffer(run, field, value, ({ matches }) => (matches.length > 0 ? 0 : SUGGESTIONS_MS));
  const items = itemsOf(value);
  if (!offer.exact && !(offer.several && items.length > 1)) {
    const isListing = offer.matches.length > 0 || (await frame.call("isListOpen"));
    return isListing ? `${remark} The text is only typed: no option is chosen.`.trim() : remark;
  }
  await frame.call("blur");
  await sleep(DROP_MS, run.signal);
  const left = await shownIn(field);
  if (!left) return remark;
  if (left.value === value && !offer.several) return typeInto(run, field, value);
  return chooseInstead(run, field, value);
}

/** A number field may round or limit its value, and often takes it, only once it is left. */
async function typeNumber(run: Run, field: Field, value: string): Promise<string> {
  const remark = await typeInto(run, field, value);
  const typed = await shownIn(field);
  const shown = typed && (await leave(run, field, true));
  if (!shown || shown.secret || shown.value === typed.value) return remark;
  if (!holdsValue(shown.value, value)) throw differs(field, shown, value);
  return `The page wrote it as ${quote(shown.value)}.`;
}

/**
 * Returns a remark for the reply, or "". A replay does no more than its step says: one that only types is followed by
 * its own click or key.
 */
export async function enterText(run: Run, field: Field, value: string): Promise<string> {
  if (value.trim() === "" || field.secret) return typeInto(run, field, value);
  if (field.wraps && itemsOf(value).every(mayBeTag) && (!run.exact || value.includes(","))) {
    const remark = await addTags(run, field, value);
    if (remark !== undefined) return remark;
  }
  if (field.searches && !run.exact) return chooseInstead(run, field, value);
  if (field.suggests && !run.exact) return typeOrChoose(run, field, value);
  return field.numeric && !field.inCell && field.boxes.length < 2
    ? typeNumber(run, field, value)
    : typeInto(run, field, value);
}
