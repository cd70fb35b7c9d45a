// Extracts a widget's rows, and judges them by the library's own data.
import { isDeepStrictEqual } from "node:util";
import type { Hands, Reply } from "./hands";
import type { Widget } from "./widget";

interface Extraction extends Reply {
  files?: { id: string }[];
  rows?: string[][];
}

/** What a page gives as its value: the headings and the rows, and whether its view is no longer where it was. */
export interface Data {
  rows: string[][];
  moved?: boolean;
}

async function act({ call, hub }: Hands): Promise<Extraction> {
  const reply: Extraction = await call("extract_data");
  const [file] = reply.files ?? [];
  const records = file ? await hub.api<Record<string, string>[]>("GET", `/files/${file.id}?format=json`) : [];
  return { ...reply, rows: [Object.keys(records[0] ?? {}), ...records.map(Object.values)] };
}

const judge: Widget["judge"] = ({ ok, text, rows }: Extraction, value) => {
  const data = value as Data;
  const admits = !ok || /may be more|^Extracted \d+ of \d+ rows/.test(text);
  if (admits) return "failed";
  return isDeepStrictEqual(rows, data.rows) && !data.moved ? "works" : "untrue";
};

export const extractsAll = (name: string): Widget => ({ name, act, judge });

/** The ref of the first control like this in what a search finds. */
export async function found({ call }: Hands, query: string, control: string): Promise<number> {
  const { text } = await call("find_in_page", { query });
  return Number(new RegExp(`\\[(\\d+)\\] ${control}`).exec(text)?.[1] ?? 0);
}
