import type { Locator } from "playwright-core";

const MAX_TABS = 80;

/** Reaches a control with Tab alone, as someone without a mouse would, and presses a key on it. */
export async function byKeyboard(control: Locator, key = "Enter", direction: "Tab" | "Shift+Tab" = "Tab") {
  const { keyboard } = control.page();
  for (let tabs = 0; !(await control.evaluate((element) => element === document.activeElement)); tabs++) {
    if (tabs === MAX_TABS) throw new Error(`${direction} does not lead to ${control}.`);
    await keyboard.press(direction);
  }
  await keyboard.press(key);
}
