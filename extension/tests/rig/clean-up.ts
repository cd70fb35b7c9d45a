import { afterAll, afterEach, expect } from "vitest";
import type { Chromium } from "./chromium";
import type { Hub } from "./hub";

/** Fails each test that leaves a fault in a watched page, and ends the hub, the browser and the servers after the last. */
export function cleanUp(hub: Hub, chromium: Chromium, ...servers: { close(): void }[]): void {
  afterEach(() => expect(chromium.faults.splice(0)).toEqual([]));
  afterAll(async () => {
    for (const server of servers) server.close();
    await Promise.all([chromium.context.close(), hub.stop()]);
  });
}
