// A whole page's lines, put together from its frames.

import type { Snapshot, SnapshotOptions } from "../../page/read/snapshot";
import { type Control, controlsIn } from "../../shared/markup";
import { enterHeard } from "../receipt/messages";
import { Frame } from "../tab/frame";
import { markListeners } from "../tab/listeners";
import type { PageText } from "../tab/page-text";
import { DialogOpened, type Tab } from "../tab/tab";
import { ignore } from "../time";

const MAX_FRAME_DEPTH = 5;
const MAX_FRAMES = 30;
const PDF_MS = 25_000;

export interface View extends PageText, Pick<Snapshot, "passed" | "regions"> {
  /** When it was taken. */
  at: number;
  /** It was read as Errand 0.1.0 read it. */
  released: boolean;
  /** The frames that were read. */
  frames: Frame[];
}

const range = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, i) => from + i);

async function takeSnapshot(frame: Frame, options: SnapshotOptions): Promise<Snapshot & { doc: string }> {
  const { doc, value } = await frame.ask({ method: "snapshot", args: [{ ...options, watch: frame.tab.attached }] });
  const page = value as Snapshot;
  enterHeard(page.heard);
  return { ...page, doc };
}

async function pdfLines(frame: Frame): Promise<string[]> {
  const read = async () => {
    const [injection] = await chrome.scripting.executeScript({
      target: frame.target,
      func: () => globalThis.errandPdfLines,
    });
    return injection?.result ?? undefined;
  };
  const lines = async () => (await read()) ?? (await frame.inject("pdf.js").then(read)) ?? [];
  return frame.tab.race(lines(), PDF_MS);
}

/** Listeners can be marked only once the page script is there, so a document that is new is read twice. */
async function readFrame(frame: Frame, depth: number, options: SnapshotOptions): Promise<View> {
  const { tab } = frame;
  const known = new Set(tab.frameOf.keys());
  if (![...tab.frameOf.values()].includes(frame.id) || (frame.id === 0 && !tab.baseline)) {
    known.add((await frame.ask({ method: "ping", args: [] })).doc);
    await markListeners(tab);
  }
  const at = Date.now();
  let page = await takeSnapshot(frame, options);
  const isNew = !known.has(page.doc);
  if (isNew) await markListeners(tab);
  const metMore = page.frames.some(({ frameId }) => frameId === undefined) && (await frame.meetChildren(page.doc));
  if (isNew || metMore) page = await takeSnapshot(frame, options);
  if (page.isPdf) page = { ...page, lines: await pdfLines(frame), frames: [], popups: [], regions: [], anchor: 0 };

  const slots = depth < MAX_FRAME_DEPTH ? page.frames.slice(0, MAX_FRAMES) : [];
  const { released = false, regions } = options;
  const children = await Promise.all(
    slots.map(({ frameId }) => readChild(tab, frameId, depth + 1, { released, regions })),
  );
  const linesBefore = (line: number, inclusive: (slot: (typeof slots)[number]) => boolean) =>
    slots.reduce(
      (sum, slot, i) =>
        slot.line < line || (slot.line === line && inclusive(slot)) ? sum + (children[i]?.lines.length ?? 0) : sum,
      line,
    );
  const view: View = {
    doc: page.doc,
    url: page.url,
    title: page.title,
    lines: page.lines,
    anchor: linesBefore(page.anchor, (slot) => !slot.anchored),
    popups: page.popups.map(([from, to]) =>
      range(
        linesBefore(from, (slot) => !slot.popup),
        linesBefore(to, (slot) => slot.popup),
      ),
    ),
    regions: page.regions.map(({ from, to, item }) => ({
      from: linesBefore(from, () => true),
      to: linesBefore(to, () => false),
      item,
    })),
    frames: [frame],
    passed: page.passed,
    redraws: page.redraws,
    at,
    released,
  };
  let added = 0;
  for (const [i, slot] of slots.entries()) {
    const child = children[i];
    if (!child) continue;
    const start = slot.line + added;
    view.lines = [...view.lines.slice(0, start), ...child.lines, ...view.lines.slice(start)];
    if (!slot.popup) view.popups.push(...child.popups.map((lines) => lines.map((line) => line + start)));
    if (view.anchor === 0 && child.anchor > 0) view.anchor = start + child.anchor;
    for (const { from, to, item } of child.regions) view.regions.push({ from: from + start, to: to + start, item });
    view.passed.push(...child.passed);
    view.redraws += child.redraws;
    view.frames.push(...child.frames);
    added += child.lines.length;
  }
  return view;
}

/** A frame that cannot be read does not spoil the page around it. */
async function readChild(
  tab: Tab,
  frameId: number | undefined,
  depth: number,
  options: SnapshotOptions,
): Promise<View | undefined> {
  if (frameId === undefined) return undefined;
  return readFrame(new Frame(tab, frameId), depth, options).catch((error) => {
    if (error instanceof DialogOpened) throw error;
    return undefined;
  });
}

/** `marked` says that listeners have just been marked. */
export async function look(tab: Tab, marked = false): Promise<View> {
  const isSilent = !marked && tab.baseline && !(await markListeners(tab));
  // A reading is given long, so a hung page is found out by a smaller question.
  if (isSilent) await new Frame(tab).call("ping");
  return readFrame(new Frame(tab), 0, {});
}

/** For a page that has just settled, so that its listeners are marked. The top frame also tells the action's messages. */
export const lookAfterAction = (tab: Tab): Promise<View> => readFrame(new Frame(tab), 0, { hear: true });

/** The page that has just been looked at, with the names and the lines that older workflows and watches have stored. */
export const lookAsReleased = (tab: Tab): Promise<View> => readFrame(new Frame(tab), 0, { released: true });

/** For a page that has just been looked at. */
export const lookWithRegions = (tab: Tab): Promise<View> => readFrame(new Frame(tab), 0, { regions: true });

/** The lines of the topmost dialog or menu first. */
export function popupLines(view: View): number[] {
  return view.popups.toReversed().flat();
}

export const controlsOf = (view: View): Control[] => view.lines.flatMap(controlsIn);

/** Asks every frame that was read, in order. A child frame that fails is passed over. */
export async function inEveryFrame<T>(view: View, ask: (frame: Frame) => Promise<T>): Promise<NonNullable<T>[]> {
  const answers = await Promise.all(
    view.frames.map((frame) => (frame.id === 0 ? ask(frame) : ask(frame).catch(ignore))),
  );
  return answers.filter((answer) => answer !== null && answer !== undefined);
}
