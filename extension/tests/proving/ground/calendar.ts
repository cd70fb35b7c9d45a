// Moves a person's calendar from outside the hub: Go reads time zones from the folder in ZONEINFO, and a zone's file may
// put it any number of days from UTC.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const ZONE = "Atlantic/Azores";

/** Makes it noon of a day in ZONE, with a file of RFC 8536 that has one local time and no transitions. */
export function setDay(zones: string, day: string): void {
  const file = Buffer.alloc(54);
  file.write("TZif");
  file.writeUInt32BE(1, 36); // local times
  file.writeUInt32BE(4, 40); // bytes of their names
  file.writeInt32BE(Math.round((Date.parse(`${day}T12:00Z`) - Date.now()) / 3_600_000) * 3600, 44);
  file.write("DAY", 50);
  const path = join(zones, ZONE);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, file);
}
