// The service worker. Chrome wakes it only for listeners that are added here, in its first turn.
import "./zod-config";
import { startEngine } from "../engine/engine";
import { offerAsking } from "./asking";
import { watchVisits } from "./auto-run";
import { startCapture } from "./capture";
import { followRecording } from "./hand-recording";
import { announceHeld, connect, requestStop } from "./link";
import { answerNotice } from "./notice-answers";
import { openPanel } from "./notices";

startEngine({ onStop: requestStop, onHeld: announceHeld });
followRecording();
watchVisits();
startCapture();
offerAsking();

chrome.runtime.onStartup.addListener(connect);
chrome.runtime.onInstalled.addListener(connect);
chrome.notifications.onClicked.addListener(openPanel);
chrome.notifications.onButtonClicked.addListener(answerNotice);
chrome.alarms.onAlarm.addListener(connect);
chrome.storage.local.onChanged.addListener((changes) => {
  if ("pairing" in changes) void connect();
});

// The icon opens the popup. Chrome keeps this setting across updates. Opera has no side panel.
void chrome.sidePanel?.setPanelBehavior({ openPanelOnActionClick: false });
// The alarm brings back a worker that Chrome has ended.
void chrome.alarms.create("link", { periodInMinutes: 0.5 });
void connect();
