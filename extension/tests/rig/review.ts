// Checks that a view is fit to use: axe finds nothing serious in it, light or dark, and it fits a narrow screen.
import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { picture } from "./chromium";

const NARROW = { width: 360, height: 760 };

/** Runs in the page. A colour that is still fading to its new value would be judged on its way. */
async function seriousFindings(only?: string[]): Promise<string[]> {
  for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
  const { run } = (globalThis as unknown as { axe: typeof axe }).axe;
  const { violations } = await run(document, { preload: false, resultTypes: ["violations"], runOnly: only });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
}

/** Runs in the page. Only a table or a listing may scroll sideways. */
function scrollingSideways(): string[] {
  return [...document.querySelectorAll("html, body *")]
    .filter((element) => element.scrollWidth > element.clientWidth + 1)
    .filter((element) => element.matches("html") || /auto|scroll/.test(getComputedStyle(element).overflowX))
    .filter((element) => !element.matches("pre, textarea, :has(> table)"))
    .map((element) => element.outerHTML.slice(0, 200));
}

/** Fails on a serious finding, and saves the view's pictures. It leaves the page light, and at the size it had. */
export async function review(page: Page, name: string): Promise<void> {
  const size = page.viewportSize() ?? (await page.evaluate(() => ({ width: innerWidth, height: innerHeight })));
  await picture(page, name);
  await page.setViewportSize(NARROW);
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(`${axe.source};0`);
  await page.emulateMedia({ colorScheme: "dark" });
  expect.soft(await page.evaluate(seriousFindings, ["color-contrast"]), `${name}, dark`).toEqual([]);
  await page.emulateMedia({ colorScheme: "light" });
  expect.soft(await page.evaluate(seriousFindings, undefined), name).toEqual([]);
  expect.soft(await page.evaluate(scrollingSideways), `${name} in ${NARROW.width} px`).toEqual([]);
  await page.setViewportSize(size);
}
