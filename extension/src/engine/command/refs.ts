// Refs: the numbers that a model knows elements by. An element gets one when a reply first shows it, which keeps them
// small, and a session never gives a number twice, so a stale ref cannot reach another element.

import { type Control, docOf, type Handle, MARKS } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { untagged } from "../read/page-lines";
import { Frame } from "../tab/frame";
import type { Tab } from "../tab/tab";
import { type Session, tabNumber } from "./sessions";

const KEPT_DOCUMENTS = 100;

/** An element, where the page script can be asked about it. */
export interface Place {
  frame: Frame;
  handle: Handle;
}

export function refFor(session: Session, tab: Tab, handle: Handle): number {
  const doc = docOf(handle);
  if (!session.documents[doc]) {
    const others = Object.keys(session.documents).filter((known) => known !== session.seen);
    for (const oldest of others.slice(0, -KEPT_DOCUMENTS)) delete session.documents[oldest];
    session.documents[doc] = { tabId: tab.id, frameId: tab.frameOf.get(doc) ?? 0, refs: {} };
  }
  const { refs } = session.documents[doc];
  refs[handle] ??= ++session.lastRef;
  return refs[handle];
}

/** Drops the refs of the documents that a tab showed before this one. */
export function voidRefs(session: Session, tab: Tab, shown: string): void {
  if (session.documents[shown]) return;
  for (const [doc, { tabId }] of Object.entries(session.documents)) {
    if (tabId === tab.id) delete session.documents[doc];
  }
}

export function placeOf(session: Session, tab: Tab, ref: number): Place {
  for (const { tabId, frameId, refs } of Object.values(session.documents)) {
    const handle = Object.keys(refs).find((known) => refs[known] === ref);
    if (handle === undefined) continue;
    if (tabId === tab.id) return { frame: new Frame(tab, frameId), handle };
    throw new Refusal(
      "not_found",
      `Ref ${ref} is from tab ${tabNumber(session, tabId)}, not this one. Use read_page for this tab's refs.`,
    );
  }
  const why = ref > 0 && ref <= session.lastRef ? `Ref ${ref} is from an earlier page.` : `There is no ref ${ref}.`;
  throw new Refusal("not_found", `${why} Use read_page for this page's refs.`);
}

export const placeAt = (tab: Tab, handle: Handle): Place => ({
  frame: new Frame(tab, tab.frameOf.get(docOf(handle))),
  handle,
});

/** A number in brackets, unless it is an index as in list[0] with nothing like a role and a name after it. */
const LOOKALIKE =
  /(?<![\p{L}\p{N}_)\]])[[［]([\s\p{Cf}]*\p{Nd}[\p{Nd}\s\p{Cf}]*)[\]］]|[[［](\p{Nd}+)[\]］](?=\s*[\w-]+\s*["'“])/gu;

/** Writes marks as refs. First, whatever else looks like a ref gets round brackets, so page text cannot pose as a control. */
export function writeRefs(text: string, refOf: (handle: Handle) => number): string {
  return text.replace(LOOKALIKE, "($1$2)").replace(MARKS, (_, handle: Handle) => `[${refOf(handle)}]`);
}

/** Measures text as it will be once written, without giving out refs: each is counted at its widest. */
export type Measure = (text: string) => number;

export function measurer(session: Session): Measure {
  const width = String(session.lastRef + 5000).length + 2;
  return (text) => {
    let length = untagged(text).length;
    for (let at = text.indexOf("\uE000"); at >= 0; at = text.indexOf("\uE000", at + 1)) {
      length += width - (text.indexOf("\uE001", at) - at + 1);
    }
    return length;
  };
}

/** The handles of those controls that are in a frame. */
export const handlesIn = (frame: Frame, controls: Control[]): Handle[] =>
  controls.map(({ handle }) => handle).filter((handle) => placeAt(frame.tab, handle).frame.id === frame.id);
