// A message that a page shows by itself between two readings. Its widget's value lists the messages that have gone.
import { showsAll, type Widget } from "./widget";

export const passingMessage = (name: string): Widget => ({
  name,
  async act({ call }, page) {
    await call("read_page");
    await page.evaluate(() => dispatchEvent(new Event("refuse")));
    await page.waitForFunction(() => String(window.widgetValue?.()) !== "");
    await page.getByText(await page.evaluate(() => String(window.widgetValue?.()))).waitFor({ state: "detached" });
    return call("read_page");
  },
  judge: showsAll,
});
