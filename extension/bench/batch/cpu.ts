// Processor time, from Linux's /proc.
import { readdirSync, readFileSync } from "node:fs";

const TICK_MS = 10;

function read(id: string) {
  try {
    const stat = readFileSync(`/proc/${id}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    // Its own time, and that of its children that have ended.
    const ticks = fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
    return [{ id, parent: fields[1] ?? "", ticks, command: readFileSync(`/proc/${id}/cmdline`, "utf8") }];
  } catch {
    return []; // it has ended
  }
}

/** The milliseconds that the programs with a text in their command line, and all below them, have used. */
export function cpuOf(text: string): number {
  const all = readdirSync("/proc").flatMap((id) => (/^\d+$/.test(id) ? read(id) : []));
  const family = new Set(all.filter(({ command }) => command.includes(text)));
  for (const member of family) for (const other of all) if (other.parent === member.id) family.add(other);
  return [...family].reduce((sum, { ticks }) => sum + ticks * TICK_MS, 0);
}
