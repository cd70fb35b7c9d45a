// What a person does in the side panel to make a workflow.
import type { Locator, Page } from "playwright-core";
import { vi } from "vitest";
import { button, field, link } from "../../rig/chromium";
import { recorded } from "./browser";

const PATIENCE = { timeout: 40_000, interval: 200 };

/** A column, a comparison as its menu words it, and what it is compared with. */
type Comparison = [column: string, comparison: string, other: string];

export async function beginRecording(panel: Page, tab: Page): Promise<void> {
  await link(panel, "Workflows").click();
  await tab.bringToFront();
  await button(panel, "Record by hand").click();
  await recorded(tab);
}

export async function saveRecording(panel: Page, name: string): Promise<void> {
  await field(panel, "Name").fill(name);
  await button(panel, "Stop and save").click();
  await panel.getByRole("heading", { name }).waitFor();
}

/** The picker is ready once the panel names what the pointer is over. */
async function pointAt(panel: Page, target: Locator): Promise<Locator> {
  const dialog = panel.getByRole("dialog");
  async function isNamed() {
    await target.page().mouse.move(0, 0);
    await target.hover();
    return dialog.locator("[aria-live]").first().textContent();
  }
  await vi.waitUntil(isNamed, PATIENCE);
  await target.click();
  return dialog;
}

/** The picker keeps clicks from the page for a moment more, which no person would notice. */
async function endPointing(dialog: Locator, choice: string, tab: Page): Promise<void> {
  await button(dialog, choice).click();
  await dialog.waitFor({ state: "detached" });
  await tab.evaluate(() => new Promise((passed) => setTimeout(passed, 1000)));
}

/** `names` are new ones for some columns. */
export async function pickList(panel: Page, cell: Locator, names: Record<string, string> = {}): Promise<void> {
  await button(panel, "Pick a list").click();
  const dialog = await pointAt(panel, cell);
  for (const [heading, name] of Object.entries(names)) await field(dialog, `Name of the column ${heading}`).fill(name);
  await endPointing(dialog, "Use this list", cell.page());
}

export async function capture(panel: Page, value: Locator, name: string): Promise<void> {
  await button(panel, "Capture a value").click();
  const dialog = await pointAt(panel, value);
  await field(dialog, "Name").fill(name);
  await endPointing(dialog, "Capture", value.page());
}

export async function beginLoop(panel: Page, ...only: Comparison[]): Promise<void> {
  const dialog = panel.getByRole("dialog");
  await button(panel, "Do the next steps for each row").click();
  for (const [at, [column, comparison, other]] of only.entries()) {
    await button(dialog, at === 0 ? "Only some rows" : "And, or…").click();
    const test = dialog.getByRole("group", { name: `Comparison ${at + 1}` });
    await field(test, "Value").selectOption(`row.${column}`);
    await field(test, "Comparison").selectOption({ label: comparison });
    await field(test, "Compared with").fill(other);
  }
  await button(dialog, "Show it with one row").click();
  await dialog.waitFor({ state: "detached" });
}
