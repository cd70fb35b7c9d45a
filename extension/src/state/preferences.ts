// What this browser remembers of its user's choices. The hub knows none of it.

import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import { personsStorage } from "./person";

interface Preferences {
  toured: boolean;
  /** The user has agreed that dictation may send their voice to the browser's maker. */
  remoteSpeech: boolean;
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ toured: false, remoteSpeech: false }), {
    name: "preferences",
    storage: createJSONStorage(() => personsStorage),
  }),
);
