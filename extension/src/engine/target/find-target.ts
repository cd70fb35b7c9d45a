// Finds the elements that targets name, and offers replacements for a stale ref.

import type { Element, Point, Resolve, Result, Target } from "../../gen/link/types.gen";
import type { Lead } from "../../page/target/find-element";
import { bestMatches, type Control, controlsIn, fold, quote, written } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { type Place, placeAt, refFor } from "../command/refs";
import type { Run } from "../command/run";
import { accept } from "../read/report";
import { controlsOf, inEveryFrame, look, popupLines, type View } from "../read/view";
import { Frame } from "../tab/frame";
import { awaitLoad } from "../tab/settle";
import { PageGone } from "../tab/tab";
import { sleep } from "../time";
import { meaningAt } from "./replay-candidates";

const APPEAR_MS = 3000;
const RETRY_MS = 100;
/** An action that the gate lets through without a question follows this soon. */
const GATE_MS = 100;
const OFFERED = 5;
const FIELD_ROLES = /box$|^(select|radio|switch|slider|spinbutton|file|color|date|time|month|week|datetime)$/;

/** The controls whose names have most in common with a name. */
export function similar(view: View, name: string, role?: string): string {
  const words = (text: string) => new Set(fold(text).match(/[\p{L}\p{N}]+/gu));
  const wanted = words(name);
  const scored = controlsOf(view).map((control) => {
    const own = words(control.name);
    const shared = [...own].filter((word) => wanted.has(word)).length / Math.max(own.size, wanted.size, 1);
    return { control, score: shared && shared + (control.role === role ? 0.2 : 0) };
  });
  const best = scored.filter(({ score }) => score >= 0.3).sort((a, b) => b.score - a.score);
  if (best.length === 0) return "Use read_page to see what is there.";
  return `The closest now: ${best
    .slice(0, OFFERED)
    .map(({ control }) => written(control))
    .join(", ")}`;
}

async function byText(view: View, text: string, field: boolean): Promise<Control[]> {
  const all = controlsOf(view);
  const name = (control: Control) => control.name;
  let matches = field
    ? bestMatches(
        all.filter(({ role }) => FIELD_ROLES.test(role)),
        text,
        name,
      )
    : [];
  if (matches.length === 0) matches = bestMatches(all, text, name);
  if (matches.length === 0 || (!field && fold(matches[0]?.name ?? "") !== fold(text))) {
    const shown = (await inEveryFrame(view, (frame) => frame.call("byText", text))).flat();
    const exact = shown.filter((control) => fold(control.name) === fold(text));
    matches = [exact, matches, shown].find((found) => found.length > 0) ?? [];
  }
  const front = new Set(
    popupLines(view).flatMap((line) => controlsIn(view.lines[line] ?? "").map(({ handle }) => handle)),
  );
  const inFront = matches.filter(({ handle }) => front.has(handle));
  return inFront.length > 0 ? inFront : matches;
}

/** Links that lead to one address are as good as one. */
async function onlyOne(run: Run, text: string, matches: Control[]): Promise<Place | undefined> {
  const places = matches.slice(0, 10).map(({ handle }) => placeAt(run.tab, handle));
  if (places.length <= 1) return places[0];
  const links = await Promise.all(places.map(async ({ frame, handle }) => (await frame.call("describe", handle)).href));
  if (links.every((href) => href === links[0] && /^https?:[^#]*(#.+)?$/.test(href ?? ""))) return places[0];
  const some = matches.slice(0, OFFERED).map(written).join(", ");
  throw new Refusal(
    "not_found",
    `${matches.length} elements match ${quote(text)}. Give the ref of one: ${some}`,
  ).because({ key: "ambiguous", target: text });
}

async function search(run: Run, { selector, text = "", field = false }: Target): Promise<Place> {
  const end = Date.now() + run.allow(APPEAR_MS);
  for (;;) {
    await awaitLoad(run);
    const view = await look(run.tab).catch((error) =>
      error instanceof PageGone && Date.now() < end ? undefined : Promise.reject(error),
    );
    if (!view) continue;
    if (run.session.seen === undefined) accept(run, view);
    let place: Place | undefined;
    if (selector) {
      const found = await inEveryFrame(view, (frame) => frame.call("bySelector", selector));
      const best = found.find(({ visible }) => visible) ?? found[0];
      place = best && placeAt(run.tab, best.handle);
    } else place = await onlyOne(run, text, await byText(view, text, field));
    if (place) return place;
    if (Date.now() >= end) {
      throw new Refusal(
        "not_found",
        `Nothing on the page matches ${quote(selector ?? text)}. ${similar(view, selector ? "" : text)}`,
      ).because({ key: "not_found", target: selector ?? text });
    }
    await sleep(RETRY_MS, run.signal);
  }
}

/** Follows a lead down through the frames. */
async function descend(
  run: Run,
  ask: (frame: Frame, point: Point) => Promise<Lead>,
  start: Point,
): Promise<Place & { point: Point }> {
  let [frame, point] = [new Frame(run.tab), start];
  for (;;) {
    let lead = await ask(frame, point);
    if (!("handle" in lead) && lead.frameId === undefined) lead = await look(run.tab).then(() => ask(frame, point));
    if ("handle" in lead) return { frame, handle: lead.handle, point };
    if (lead.frameId === undefined)
      throw new Refusal("restricted", "That is inside a frame that no extension may touch.");
    [frame, point] = [new Frame(run.tab, lead.frameId), lead.point ?? point];
  }
}

export const focusedPlace = (run: Run): Promise<Place> =>
  descend(run, (frame) => frame.call("byFocus"), { x: 0, y: 0 });

/** `point` is in pixels of the top frame. The result's is in pixels of its own frame. */
export const placeAtPoint = (run: Run, point: Point) =>
  descend(run, (frame, inner) => frame.call("byPoint", inner), point);

async function locate(run: Run, target: Target): Promise<Place> {
  if (target.ref) return run.place(target.ref);
  if (target.selector || target.text) return search(run, target);
  return target.point ? placeAtPoint(run, await new Frame(run.tab).call("toPixels", target.point)) : focusedPlace(run);
}

async function describe(run: Run, place: Place): Promise<Element> {
  const { handle, ...element } = await place.frame.call("describe", place.handle);
  return { ...element, ref: refFor(run.session, run.tab, handle) };
}

/** A twin that is a control only by its listener is found once a look has marked that. */
async function withTwin<T>(run: Run, ask: () => Promise<T>): Promise<T> {
  try {
    return await ask();
  } catch (error) {
    if (!(error instanceof Refusal) || !error.was) throw error;
    await look(run.tab);
    return ask();
  }
}

export async function resolve(run: Run, { targets, meaning }: Resolve): Promise<Result> {
  const elements: Element[] = [];
  for (const target of targets) {
    const place = await locate(run, target);
    const { handle, setting, ...described } = await withTwin(run, () => place.frame.call("forGate", place.handle));
    const element = { ...described, ref: refFor(run.session, run.tab, handle) };
    run.tab.resolved = { handle: place.handle, role: element.role, name: element.name };
    elements.push({ ...element, setting, meaning: meaning ? await meaningAt(run, place, element) : undefined });
  }
  run.tab.lately = run.tabBefore && { info: run.tabBefore, until: Date.now() + GATE_MS };
  return { ok: true, text: "", elements };
}

export async function survey(run: Run, refs: number[]): Promise<Result> {
  const found = await Promise.allSettled(
    refs.map(async (ref) => {
      const place = run.place(ref);
      return (await place.frame.call("isDisplayed", place.handle)) ? [await describe(run, place)] : [];
    }),
  );
  return { ok: true, text: "", elements: found.flatMap((one) => (one.status === "fulfilled" ? one.value : [])) };
}
