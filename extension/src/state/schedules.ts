// The person's schedules, kept fresh, and the one that the chat proposes.

import { create } from "zustand";
import type { Proposal, ScheduleStanding, ScheduleWish } from "../gen/api/types.gen";
import { api, list, messageOf } from "../lib/api";
import { onEvent, useHub } from "./hub";
import { ownTimeZone } from "./policy";

export const useSchedules = create<{ schedules?: ScheduleStanding[]; error?: string }>(() => ({}));

let latest: Promise<unknown> | undefined;

/** An answer that a later one overtook is dropped. */
export async function refreshSchedules(): Promise<void> {
  const loading = list<ScheduleStanding>("/schedules").then(
    (schedules) => ({ schedules, error: undefined }),
    (error) => ({ error: messageOf(error) }),
  );
  latest = loading;
  const loaded = await loading;
  if (latest === loading) useSchedules.setState(loaded);
}

export async function saveSchedule(body: ScheduleWish, id?: string): Promise<string> {
  const saved = await api<{ id: string }>(id ? "PUT" : "POST", id ? `/schedules/${id}` : "/schedules", { body });
  await refreshSchedules();
  return saved.id;
}

/** The hub reads the words by rules alone, and stores nothing. */
export async function proposalFor(text: string): Promise<Proposal | undefined> {
  const body = { text, timezone: ownTimeZone() };
  return (await api<{ items: Proposal[] }>("POST", "/schedules/propose", { body })).items[0];
}

/** The page in front, where the panel is beside one. */
export async function pageInFront(): Promise<{ url?: string; title?: string }> {
  const [tab] = (await globalThis.chrome?.tabs?.query({ active: true, currentWindow: true })) ?? [];
  return /^https?:/.test(tab?.url ?? "") ? { url: tab?.url, title: tab?.title?.slice(0, 200).toWellFormed() } : {};
}

onEvent(({ changed }) => changed === "schedules" && void refreshSchedules());

useHub.subscribe(({ stream }, before) => {
  if (stream === before.stream) return;
  if (stream === "open") void refreshSchedules();
  if (stream === "connecting") useSchedules.setState({}, true);
});
