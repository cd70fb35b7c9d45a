// Records for the grids and lists to show.

export interface Part {
  id: number;
  name: string;
  shelf: string;
  count: number;
}

export const parts = (length: number): Part[] =>
  Array.from({ length }, (_, i) => ({ id: i + 1, name: `Part ${i + 1}`, shelf: `S${i % 9}`, count: (i * 37) % 101 }));

export const WEEKS = Array.from({ length: 16 }, (_, i) => `Week ${i + 1}`);

/** Records with more columns than a screen has room for. */
export const weekly = (length: number): Record<string, string>[] =>
  parts(length).map(({ id, name }) => ({
    id: String(id),
    Name: name,
    ...Object.fromEntries(WEEKS.map((week, i) => [week, `${id}w${i + 1}`])),
  }));

/** Runs of thirty rows that read the same. */
export const repeats = (length: number) =>
  Array.from({ length }, (_, i) => ({ event: `Ping ${Math.floor(i / 30)}`, state: "ok" }));

export const sourceText = (lines: number): string =>
  Array.from({ length: lines }, (_, i) => `const value${i + 1} = compute(${i * 7});`).join("\n");

/** A table as the judge wants it: its headings, then its rows. */
export const asRows = <T>(records: T[], columns: Record<string, keyof T>): string[][] => [
  Object.keys(columns),
  ...records.map((record) => Object.values(columns).map((key) => String(record[key]))),
];

export const PART_COLUMNS = { Name: "name", Shelf: "shelf", Count: "count" } as const;
export const WEEKLY_COLUMNS = Object.fromEntries(["Name", ...WEEKS].map((name) => [name, name]));
