// Lists controls with what they mean, for the hub to record a step or to find its target again.

import type { Element, Meaning, Result, Seek } from "../../gen/link/types.gen";
import { type Control, docOf, fold, type Handle, sameKind } from "../../shared/markup";
import { matchingLines } from "../../shared/matching-lines";
import { handlesIn, type Place, placeAt, refFor } from "../command/refs";
import type { Run } from "../command/run";
import { pageLine } from "../read/page-lines";
import { accept, observe } from "../read/report";
import { controlsOf, inEveryFrame, look, lookAsReleased, type View } from "../read/view";
import type { Frame } from "../tab/frame";
import { ignore } from "../time";
import { captured, recordsAround } from "./carried";
import { isLoginPage } from "./login-page";

const MAX_NAMESAKES = 500;
const MAX_SIMILAR = 40;
const MAX_LINES = 10;

/** The unit of a file's size changes with its figure. The hub says whether a size may differ. */
const SIZE = /\d\s*([kmg]i?)?(b|o|bytes)\)/g;

const wordsOf = (name: string): string[] =>
  fold(name)
    .replace(SIZE, " ")
    .match(/\p{L}+/gu) ?? [];

const areNamesakes = (a: Control, b: Control): boolean =>
  docOf(a.handle) === docOf(b.handle) && sameKind(a.role, b.role) && fold(a.name) === fold(b.name);

/** Each control is described among its namesakes, since they decide how much it takes to tell it apart. */
async function meaningsOf(run: Run, view: View, wanted: Control[]): Promise<Map<Handle, Meaning>> {
  const all = [...controlsOf(view), ...wanted];
  const known = new Map<Handle, Meaning>();
  const logins = new Map<number, boolean>();
  for (const control of wanted) {
    if (known.has(control.handle)) continue;
    const { frame } = placeAt(run.tab, control.handle);
    const others = all.filter((other) => areNamesakes(other, control)).map(({ handle }) => handle);
    const handles = [...new Set([control.handle, ...others])].slice(0, MAX_NAMESAKES);
    if (!logins.has(frame.id)) logins.set(frame.id, await frame.call("asksForLogin"));
    for (const [i, meaning] of (await frame.call("meanings", handles, view.released)).entries()) {
      known.set(handles[i] ?? "", { ...meaning, page: view.url, login: logins.get(frame.id) });
    }
  }
  return known;
}

/** A step is still done when its meaning cannot be had; it only cannot be replayed. */
export async function meaningAt(run: Run, { handle }: Place, element: Element): Promise<Meaning | undefined> {
  const found = look(run.tab, true).then((view) => meaningsOf(run, view, [{ ...element, handle }]));
  return (await found.catch(ignore))?.get(handle);
}

function similar(controls: Control[], role: string, name: string): Control[] {
  const wanted = new Set(wordsOf(name));
  const score = (control: Control) =>
    wordsOf(control.name).filter((word) => wanted.has(word)).length + Number(sameKind(control.role, role)) / 2;
  return controls
    .map((control) => ({ control, score: score(control) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_SIMILAR)
    .map(({ control }) => control);
}

/** Lets each frame choose among its own controls. */
async function keptByFrames(
  view: View,
  controls: Control[],
  keep: (frame: Frame, own: Handle[]) => Promise<Handle[]>,
): Promise<Control[]> {
  const kept = await inEveryFrame(view, (frame) => keep(frame, handlesIn(frame, controls)));
  const wanted = new Set(kept.flat());
  return controls.filter(({ handle }) => wanted.has(handle));
}

async function candidates(
  view: View,
  { role, name = "", shape, identity, similar: loosely }: Seek,
): Promise<Control[]> {
  if (!role) return [];
  const all = controlsOf(view);
  if (loosely) return similar(all, role, name);
  const ofKind = all.filter((control) => sameKind(control.role, role));
  if (identity) return keptByFrames(view, ofKind, (frame, own) => frame.call("withIdentity", own, identity));
  if (shape) return keptByFrames(view, ofKind, (frame, own) => frame.call("withShape", own, shape, name));
  const words = wordsOf(name).join(" ");
  const named = ofKind.filter((control) => wordsOf(control.name).join(" ") === words);
  if (named.length === 0 && name && /^(button|link)$/.test(role)) {
    // A hand clicks the link inside a menu item or a tab, and a reading shows the two as one.
    return all.filter((control) => /^(menuitem|tab)$/.test(control.role) && wordsOf(control.name).join(" ") === words);
  }
  if (named.length > 0 || !name || !sameKind(role, "text")) return named;
  return (await inEveryFrame(view, (frame) => frame.call("byText", name))).flat();
}

/**
 * A target that does not say by which rules it was named has its name from Errand 0.1.0, and is sought among the names
 * of that time: a better name of today may be the one that its neighbour had. If none fits, a person may have written it.
 */
async function candidatesAsNamed(run: Run, today: View, op: Seek): Promise<[View, Control[]]> {
  if (op.role && !op.naming && !op.similar) {
    const released = await lookAsReleased(run.tab);
    const found = await candidates(released, op);
    if (found.length > 0) return [released, found];
  }
  return [today, await candidates(today, op)];
}

/** Rows and their plain texts are no controls to a reading, so each frame lists its own. */
async function rowCandidates(view: View, op: Seek): Promise<Control[]> {
  const { role = "", name, shape, in_rows: lists = {} } = op;
  if (role === "row" || (shape && sameKind(role, "text"))) {
    return (await inEveryFrame(view, (frame) => frame.call("controlsInRows", lists, role, shape))).flat();
  }
  return name || shape ? candidates(view, op) : controlsOf(view).filter((control) => sameKind(control.role, role));
}

async function releasedLines(run: Run, texts: string[]): Promise<string> {
  const { lines } = await lookAsReleased(run.tab);
  const found = texts.flatMap((text) => matchingLines(lines, text).lines.slice(0, MAX_LINES));
  return found.map(pageLine).join("\n");
}

export async function seek(run: Run, op: Seek): Promise<Result> {
  const today = await observe(run);
  if (run.session.seen !== today.doc) accept(run, today);
  const [view, fitting] = op.in_rows
    ? [today, await rowCandidates(today, op)]
    : await candidatesAsNamed(run, today, op);
  const records = op.in_rows && (await recordsAround(today, fitting, op.in_rows));
  const distinct = [...new Map(fitting.map((control) => [control.handle, control])).values()];
  const found = distinct.filter(({ handle }) => !records || op.name || records.has(handle));
  if (found.length > MAX_NAMESAKES) found.length = MAX_NAMESAKES;
  const meanings = await meaningsOf(run, view, found);
  const elements = await Promise.all(
    found.map(async ({ handle, name }) => {
      const { handle: _, ...element } = await placeAt(run.tab, handle).frame.call("describe", handle);
      const meaning = { ...meanings.get(handle), list_row: records?.get(handle) };
      return { ...element, name, ref: refFor(run.session, run.tab, handle), meaning };
    }),
  );
  // A workflow may log in to a widget too.
  const login = elements.some(({ meaning }) => meaning.login) || (await isLoginPage(view));
  const text = op.shows ? await releasedLines(run, op.shows) : "";
  const value = op.value && (await captured(run, view, op.value));
  return { ok: true, text, elements, login, captured: value, in_rows: op.in_rows && true };
}
