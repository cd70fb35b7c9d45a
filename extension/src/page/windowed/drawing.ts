// Waits for a list to draw what has come into view.
import { nextFrame } from "../dom/activity";
import { CELLS, cellsOf } from "../table/layout";
import { fillsWidth } from "./columns";
import type { Band, Drawing, WindowedList } from "./list";
import { viewOf } from "./move";

/** A view that stays partly blank for this long is as full as it gets. */
const QUIET_MS = 300;
/** For rows that are on their way. */
export const LOADING_MS = 5000;
/** A list whose cells tick never rests. */
const RESTLESS_FRAMES = 4;
const PLACEHOLDER = /^(\W*(loading|carregando|cargando|chargement|laden|lädt|caricamento)\W*)+$/i;

/** What the worker knows, and the page's script cannot see. */
export interface Circumstances {
  /** A request of the page has no answer yet. */
  loading: boolean;
  stopped: boolean;
}

export const isPlaceholder = ({ row, text }: Band): boolean =>
  PLACEHOLDER.test(text) || row.some((el) => el.ariaBusy === "true");

/** The part of the screen where rows can be seen. */
export function shownPart({ pane, area }: WindowedList): { top: number; bottom: number } {
  const boxes = [viewOf(pane), ...(area === pane ? [] : [area.getBoundingClientRect()])];
  return {
    top: Math.max(...boxes.map(({ top }) => top)),
    bottom: Math.min(...boxes.map(({ bottom }) => bottom)),
  };
}

/** A grid may draw a row some frames before its cells. */
export function isWhole({ table, across }: WindowedList, { row, text }: Band): boolean {
  if (!table) return true;
  const cells = cellsOf(row);
  return (
    (text !== "" || row.some((el) => el.querySelector(CELLS))) &&
    (!across || cells.length < 2 || fillsWidth(across, cells))
  );
}

function fillsView(list: WindowedList, { moving, fixed, pitch }: Drawing): boolean {
  const { top, bottom } = shownPart(list);
  const shown = moving.filter((band) => band.bottom > top && band.top < bottom);
  let reached = top;
  for (const band of [...shown, ...fixed].sort((a, b) => a.top - b.top)) {
    if (band.top - reached <= pitch * 1.5) reached = Math.max(reached, band.bottom);
  }
  return shown.every((band) => isWhole(list, band)) && (!list.hidesRows || bottom - reached < pitch * 0.9);
}

/** Rows with nothing in them are being fetched, unless they are an editor's blank lines. */
function awaitsRows(list: WindowedList, { moving }: Drawing, loading: boolean): boolean {
  const blank = moving.filter(({ text }) => !text).length;
  const isBlank = blank === moving.length || (blank > 0 && (loading || (list.table !== undefined && blank > 2)));
  return isBlank || moving.some(isPlaceholder) || list.table?.ariaBusy === "true";
}

export async function drawn(list: WindowedList, now: Circumstances): Promise<Drawing> {
  const began = performance.now();
  let changed = { at: began, frame: 0 };
  let last = { shape: "", texts: "" };
  for (let frame = 1; ; frame++) {
    await nextFrame();
    const drawing = list.draw();
    const time = performance.now();
    const shape = drawing.moving.map(({ y, row }) => `${Math.round(y)} ${row[0]?.querySelectorAll("*").length}`).join();
    const texts = drawing.moving.map(({ text }) => text).join();
    const rests = shape === last.shape && (texts === last.texts || frame > RESTLESS_FRAMES);
    if (!rests) changed = { at: time, frame };
    last = { shape, texts };
    const awaits = awaitsRows(list, drawing, now.loading);
    if (rests && !awaits && fillsView(list, drawing)) return drawing;
    const isPromised = now.loading || drawing.moving.some(isPlaceholder);
    const quiet = frame - changed.frame > RESTLESS_FRAMES && time - changed.at > QUIET_MS * (awaits ? 4 : 1);
    if (now.stopped || time - began > LOADING_MS || (quiet && !isPromised)) return drawing;
  }
}
