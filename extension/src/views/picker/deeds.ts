// What was pointed at or recorded, on its way to becoming steps.
import type { DraftedSteps, MoreDeeds, RecordedAction } from "../../gen/api/types.gen";
import { api } from "../../lib/api";
import type { LiveRecording } from "../../shared/recording";

export type Surroundings = Omit<MoreDeeds, "start_url" | "deeds">;

export function draftSteps(address: string, deeds: RecordedAction[], around: Surroundings = {}): Promise<DraftedSteps> {
  const body: MoreDeeds = { ...around, start_url: address, deeds };
  return api("POST", "/workflows/steps", { body });
}

/** A click on plain text that brought nothing about was the user reading. A double click may have opened an editor. */
function didSomething(deed: RecordedAction, index: number, all: RecordedAction[]): boolean {
  const { do: verb, elements, shows, after } = deed;
  const edited = verb === "double_click" && /^(fill|select)$/.test(all[index + 1]?.do ?? "");
  const choseRow = all[index - 1]?.do === "for" && Boolean(elements?.[0]?.meaning?.keys?.length);
  const onText = /^(double_)?click$/.test(verb) && elements?.[0]?.role === "text";
  return !onText || Boolean(shows?.length || after) || edited || choseRow;
}

export const deedsOf = ({ steps }: LiveRecording): RecordedAction[] =>
  steps.map(({ step }) => step).filter(didSomething);

/** Rows by the names that their columns were given. */
export function rowsOf({ table, with: chosen = [] }: RecordedAction): Record<string, string>[] {
  return (table?.rows ?? []).map((row) =>
    Object.fromEntries(chosen.map(({ name, value }) => [name, row[table?.columns.indexOf(value) ?? -1] ?? ""])),
  );
}
