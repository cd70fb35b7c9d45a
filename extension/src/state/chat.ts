// The open conversation, and what is being typed into it. Both outlast the page.

import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import type { Event, FileInfo, NewTask, Task, Transcript } from "../gen/api/types.gen";
import { api, hasStatus, messageOf } from "../lib/api";
import { onEvent, useHub } from "./hub";
import { personsStorage } from "./person";
import { ownTimeZone } from "./policy";
import { applyEvent, applyToDrafts, type Drafts, type Rows } from "./rows";

interface Composing {
  conversationId?: string;
  goal: string;
  files: FileInfo[];
  mode?: Task["mode"];
  backendId?: string;
  browserId?: string;
}

export const useComposing = create<Composing>()(
  persist((): Composing => ({ goal: "", files: [] }), {
    name: "chat",
    storage: createJSONStorage(() => personsStorage),
  }),
);

export const useChat = create<{ rows?: Rows; title?: string; drafts: Drafts; error?: string }>(() => ({ drafts: {} }));

/** The events that came while a transcript was on its way. */
let meanwhile: Event[] | undefined;

/** Without an id, starts a new chat. */
export async function openConversation(id?: string): Promise<void> {
  // A follow-up belongs in its conversation's browser, not in the one that was chosen for another.
  if (id !== useComposing.getState().conversationId)
    useComposing.setState({ conversationId: id, browserId: undefined });
  useChat.setState(({ rows }) => ({ ...(rows?.id !== id && { rows: undefined, title: undefined }), error: undefined }));
  meanwhile = undefined;
  if (!id) return;
  const missed: Event[] = [];
  meanwhile = missed;
  try {
    const transcript = await api<Transcript>("GET", `/conversations/${id}`);
    if (meanwhile === missed)
      useChat.setState({ rows: missed.reduce<Rows>(applyEvent, transcript), title: transcript.title });
  } catch (error) {
    if (meanwhile !== missed) return;
    if (hasStatus(error, 404)) await openConversation();
    else useChat.setState({ error: messageOf(error) });
  } finally {
    if (meanwhile === missed) meanwhile = undefined;
  }
}

/** It is a follow-up in the open chat, unless the wish says otherwise. */
export async function startTask(wish: NewTask): Promise<void> {
  const body = { timezone: ownTimeZone(), conversation_id: useComposing.getState().conversationId, ...wish };
  const task = await api<Task>("POST", "/tasks", { body });
  if (task.conversation_id !== body.conversation_id) await openConversation(task.conversation_id);
}

onEvent((event) => {
  if (event.changed === "conversations") void openConversation(useComposing.getState().conversationId);
  meanwhile?.push(event);
  useChat.setState(({ rows, drafts }) => ({
    rows: rows && applyEvent(rows, event),
    drafts: applyToDrafts(drafts, event),
  }));
});

// The transcript is read once the stream is open, so that no event falls between the two.
useHub.subscribe(({ stream }, before) => {
  if (stream !== "open" || before.stream === "open") return;
  useChat.setState({ drafts: {} });
  void openConversation(useComposing.getState().conversationId);
});
