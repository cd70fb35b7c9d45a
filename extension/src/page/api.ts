// Everything that the worker can ask of a frame. Arguments and results are JSON.

import type { Refusal } from "../shared/refusal";
import { beginAction } from "./act/begin";
import {
  beforeCalendar,
  calendarButton,
  calendarStep,
  datesShown,
  isCalendarOpen,
  takesMoreDays,
} from "./act/calendar";
import {
  beforeChoosing,
  beforeClickingOption,
  evidenceOfChoice,
  isListOpen,
  leaveOrEscape,
  shownPieces,
} from "./act/chosen";
import { aim, aimThrough } from "./act/click-point";
import { copyFrom, pasteInto } from "./act/editors";
import { planField } from "./act/field-plan";
import { blur, focus, keyboardState, noteDraft, readBack, readyForSection, readyForTyping } from "./act/fields";
import { pointerClicked, pointerHovered, pointerVerdict } from "./act/guard";
import { commitStaged, optionNames, stageValue } from "./act/native";
import { branchOf, offer, scrollOptions, searchBoxOf } from "./act/options";
import { closePopup } from "./act/popup";
import { lastPress } from "./act/presses";
import { reveal, scroll } from "./act/scroll";
import { clickByScript, dragByScript, hoverByScript, insertByScript, pressByScript } from "./act/synthetic";
import { holdForms } from "./act/tags";
import { giveFile, hasFileInput } from "./act/upload";
import { settle, stirs } from "./dom/activity";
import { meetFrames } from "./dom/frames";
import { toast } from "./overlay/notes";
import { dodge, glide, hideControl, highlight, ripple, showControl, unhold, veil } from "./overlay/overlay";
import { isSensitive, toastMemorised } from "./read/capture";
import { isBesideContent } from "./read/login-form";
import { snapshot } from "./read/snapshot";
import { whole } from "./read/whole";
import { heardMessages, watchMessages } from "./receipt/watch-messages";
import { followEffects } from "./record/effects";
import { startRecording, stopRecording } from "./record/recorder";
import { beginExtraction, extract } from "./table/extract";
import { controlsInRows, recordsOf } from "./table/records";
import { byFocus, byPoint, bySelector, byText, describe, isDisplayed, toPixels } from "./target/find-element";
import { withIdentity } from "./target/identity";
import { asksForLogin, meanings } from "./target/meaning";
import { exposed, forGate } from "./target/setting";
import { withShape } from "./target/shape";
import { valuesAt } from "./value/values";
import { beginSearch } from "./windowed/search";
import { sweepOn } from "./windowed/sweep";

const reading = { snapshot, meetFrames, extract, whole, settle, stirs, isSensitive, ping: (): void => {} };
const sweeping = { beginExtraction, beginSearch, sweepOn };
const locating = { describe, isDisplayed, bySelector, byText, byFocus, byPoint, toPixels, forGate, exposed };
const replaying = {
  meanings,
  withShape,
  withIdentity,
  valuesAt,
  controlsInRows,
  recordsOf,
  asksForLogin,
  isBesideContent,
  startRecording,
  stopRecording,
  followEffects,
  toast,
};
const pointing = { aim, aimThrough, closePopup, pointerClicked, pointerHovered, pointerVerdict, scroll, reveal };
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
const finishing = { blur, noteDraft, readyForSection, holdForms, copyFrom, pasteInto };
const choosing = { optionNames, beforeChoosing, offer, scrollOptions, searchBoxOf, branchOf };
const checking = { beforeClickingOption, evidenceOfChoice, shownPieces, isListOpen, leaveOrEscape };
const dating = { beforeCalendar, calendarStep, calendarButton, isCalendarOpen, takesMoreDays, datesShown };
const scripted = { clickByScript, hoverByScript, dragByScript, insertByScript, pressByScript };
const overlay = { showControl, hideControl, dodge, glide, ripple, highlight, unhold, veil, toastMemorised };

export const api = {
  ...reading,
  ...sweeping,
  ...locating,
  ...pointing,
  ...filling,
  ...choosing,
  ...checking,
  lastPress,
  ...finishing,
  ...dating,
  beginAction,
  watchMessages,
  heardMessages,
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
  refusal?: Pick<Refusal, "fault" | "message" | "was" | "problem">;
}
