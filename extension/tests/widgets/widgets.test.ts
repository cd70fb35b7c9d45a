// Drives real libraries' widgets, and judges each by its own value. docs/contributing.md says how to add one.
import { basename } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Hands, NoControl, startHands } from "./rig/hands";
import { startSite } from "./rig/site";
import type { Verdict, Widget } from "./rig/widget";

const files = import.meta.glob<Widget[]>("./cases/*.ts", { eager: true, import: "default" });
const verdicts: { library: string; verdict: Verdict }[] = [];
let hands: Hands;
let site: Awaited<ReturnType<typeof startSite>>;

beforeAll(async () => {
  site = await startSite();
  hands = await startHands();
});

afterAll(async () => {
  await hands?.close();
  site?.close();
  const count = (wanted: Verdict) => verdicts.filter(({ verdict }) => verdict === wanted).length;
  const libraries = new Set(verdicts.map(({ library }) => library)).size;
  console.log(
    `${verdicts.length} widgets of ${libraries} libraries: ${count("works")} work, ${count("failed")} fail and say so, ${count("untrue")} get an untrue reply`,
  );
});

async function attempt(file: string, widget: Widget): Promise<Verdict> {
  const url = await site.addressOf(file, widget.name);
  hands.said.length = 0;
  const [page] = await Promise.all([hands.context.waitForEvent("page"), hands.call("open_tab", { url })]);
  page.on("pageerror", (error) => hands.said.push(`The page threw: ${error.message}`));
  try {
    await page.waitForFunction(() => window.widgetValue);
    const reply = await widget.act(hands, page);
    const value = await page.evaluate(() => window.widgetValue?.());
    hands.said.push(`The widget holds ${JSON.stringify(value)?.slice(0, 500)}`);
    return widget.judge(reply, value);
  } catch (error) {
    if (!(error instanceof NoControl)) throw error;
    hands.said.push(error.message);
    return "failed";
  } finally {
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${file}-${widget.name}.png` });
    await page.close();
  }
}

for (const [path, widgets] of Object.entries(files)) {
  const file = basename(path, ".ts");
  const [library = ""] = file.split(".");
  describe(file, () => {
    for (const widget of widgets)
      test(widget.name, async () => {
        const verdict = await attempt(file, widget);
        verdicts.push({ library, verdict });
        if (process.env.REPLIES) console.log(hands.said.join("\n"));
        expect(verdict, hands.said.join("\n")).toBe("works");
      });
  });
}
