// The workflow editor's controls, as a person finds them.
import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { button } from "./chromium";

export const stepBox = (page: Page, number: string): Locator =>
  page.getByRole("group", { name: `Step ${number}`, exact: true });

export async function chooseFor(page: Page, number: string, command: string): Promise<void> {
  await button(page, `More for step ${number}`).click();
  await page.getByRole("menuitem", { name: command, exact: true }).click();
}

/** `where` is the name of the button that adds at the end of a list. */
export async function addStep(page: Page, kind: string, where = "Add a step"): Promise<void> {
  await button(page, where).click();
  await button(page.getByRole("dialog"), kind).click();
}

/** Clicks something for the picker, which is ready once the panel names what the pointer is over. */
export async function pointAt(panel: Page, target: Locator, words: string): Promise<void> {
  async function named() {
    await target.page().mouse.move(1000, 700);
    await target.hover();
    return panel.getByRole("dialog").last().textContent();
  }
  await expect.poll(named).toContain(words);
  await target.click();
}
