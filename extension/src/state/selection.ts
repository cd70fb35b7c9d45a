// The text of a page that the next task is about. It is never put into the goal, which holds the user's words alone.
import { create } from "zustand";
import type { Selection } from "../gen/api/types.gen";

export const useSelection = create<{ selection?: Selection }>(() => ({}));

export const dropSelection = (): void => useSelection.setState({ selection: undefined });
