// Node.js 20 has no SQLite, and Python, which two of the applications need, has.
import { run } from "./place";
import type { Data, Records, Values } from "./types";

const python = (script: string, ...args: string[]) =>
  run("python3", ["-S", "-c", `import json, sqlite3, sys\ndb = sqlite3.connect(sys.argv[1], 60)\n${script}`, ...args]);

const SELECT = `db.row_factory = sqlite3.Row
rows = db.execute(sys.argv[2])
print(json.dumps([{name: "" if row[name] is None else str(row[name]) for name in row.keys()} for row in rows]))`;

/** The query has a column called id. */
export async function select(database: string, query: string): Promise<Records> {
  const rows: Values[] = JSON.parse(await python(SELECT, database, query));
  return Object.fromEntries(rows.map(({ id, ...fields }) => [id, fields]));
}

export const execute = (database: string, script: string) => python("db.executescript(sys.argv[2])", database, script);

const copy = (from: string, to: string) => python("db.backup(sqlite3.connect(sys.argv[2], 60))", from, to);

/** Keeps the database as the seed, and gives a Site's `reset`. Other data is made from the seed when first needed. */
export async function resettable(database: string, make: Partial<Record<Data, () => Promise<unknown>>>) {
  const kept = new Set<Data>(["seed"]);
  await copy(database, `${database}.seed`);
  return async (data: Data) => {
    await copy(`${database}.${kept.has(data) ? data : "seed"}`, database);
    if (kept.has(data)) return;
    await make[data]?.();
    await copy(database, `${database}.${data}`);
    kept.add(data);
  };
}
