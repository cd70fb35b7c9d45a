// Everything that the worker can ask of a frame. Arguments and results are JSON.
import { settle, stirs } from "./activity";
import { aim, aimThrough } from "./aim";
import { asDate, calendarStep } from "./calendar";
import { isSensitive, toastMemorised } from "./capture";
import { extract } from "./extract";
import { focus, keyboardState, planField, readBack, readyForTyping } from "./fields";
import { meetFrames } from "./frames";
import { pointerClicked, pointerHovered, pointerVerdict } from "./guard";
import { byFocus, byPoint, bySelector, byText, describe, isDisplayed, toPixels } from "./locate";
import { asksForLogin, meanings, withShape } from "./meaning";
import { commitStaged, optionNames, stageValue } from "./native";
import { beforeChoosing, isChosen, isTicked, offer, scrollOptions } from "./options";
import { toast } from "./overlay/notes";
import { dodge, glide, hideControl, highlight, ripple, showControl, unhold, veil } from "./overlay/overlay";
import { startRecording, stopRecording } from "./recorder";
import type { Refusal } from "./refusal";
import { reveal, scroll } from "./scroll";
import { exposed, settingOf } from "./setting";
import { snapshot } from "./snapshot";
import { clickByScript, dragByScript, hoverByScript, insertByScript, pressByScript } from "./synthetic";
import { giveFile, hasFileInput } from "./upload";
import { whole } from "./whole";

const reading = { snapshot, meetFrames, extract, whole, settle, stirs, isSensitive, ping: (): void => {} };
const locating = { describe, isDisplayed, bySelector, byText, byFocus, byPoint, toPixels, settingOf, exposed };
const replaying = { meanings, withShape, asksForLogin, startRecording, stopRecording, toast };
const pointing = { aim, aimThrough, pointerClicked, pointerHovered, pointerVerdict, scroll, reveal };
const filling = {
  planField,
  focus,
  keyboardState,
  readyForTyping,
  readBack,
  stageValue,
  commitStaged,
  hasFileInput,
  giveFile,
};
const choosing = { optionNames, beforeChoosing, offer, scrollOptions, isChosen, isTicked, asDate, calendarStep };
const scripted = { clickByScript, hoverByScript, dragByScript, insertByScript, pressByScript };
const overlay = { showControl, hideControl, dodge, glide, ripple, highlight, unhold, veil, toastMemorised };

export const api = {
  ...reading,
  ...locating,
  ...pointing,
  ...filling,
  ...choosing,
  ...scripted,
  ...overlay,
  ...replaying,
};

export type PageApi = typeof api;

export interface PageCall {
  method: keyof PageApi;
  args: unknown[];
}

export interface PageReply {
  /** The tag of the document that answered. */
  doc: string;
  value?: unknown;
  refusal?: Pick<Refusal, "fault" | "message" | "was">;
}
