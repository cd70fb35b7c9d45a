// Draws public/icons from the logo. Run it after changing the logo; CHROMIUM names the browser.
import { readFile } from "node:fs/promises";
import { chromium } from "playwright-core";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage();
await page.setContent(`<body style="margin: 0; display: grid">${await readFile("src/components/logo.svg", "utf8")}`);
for (const size of [16, 32, 48, 128]) {
  await page.setViewportSize({ width: size, height: size });
  await page.screenshot({ path: `public/icons/${size}.png`, omitBackground: true });
}
await browser.close();
