// What the selects of the pages offer.

export const FRUITS = ["Apple", "Banana", "Cherry", "Cherry plum", "Damson", "Pineapple"];

/** Too many for a list to draw at once. */
export const STOPS = Array.from({ length: 400 }, (_, i) => `Stop ${i + 1}`);

export const asOptions = (names: string[]) => names.map((name) => ({ value: name.toLowerCase(), label: name }));

export const optionTags = (names: string[]): string => names.map((name) => `<option>${name}</option>`).join("");

/** Answers as a server would: late, and only with what fits. */
export async function searchFruits(query: string): Promise<string[]> {
  await new Promise((resolve) => setTimeout(resolve, 300));
  return FRUITS.filter((name) => query && name.toLowerCase().includes(query.toLowerCase()));
}
