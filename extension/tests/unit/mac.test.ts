import { expect, test, vi } from "vitest";
import { parseKey } from "../../src/engine/act/keys";
import { macStroke } from "../../src/engine/act/mac";

vi.mock("../../src/engine/tab/debugger", () => ({}));

test.each([
  ["Control+a", "Meta+a", "selectAll"],
  ["Control+y", "Meta+Shift+z", "redo"],
  ["Control+Shift+z", "Meta+Shift+z", "redo"],
  ["Control+Enter", "Meta+Enter", undefined],
  ["Control+Backspace", "Alt+Backspace", "deleteWordBackward"],
  ["Control+Shift+End", "Meta+Shift+ArrowDown", "moveToEndOfDocumentAndModifySelection"],
  ["Meta+ArrowLeft", "Meta+ArrowLeft", "moveToLeftEndOfLine"],
  ["Control+Space", "Control+Space", undefined],
  ["Control+Meta+f", "Control+Meta+f", undefined],
  ["Shift+Tab", "Shift+Tab", undefined],
])("on a Mac, %s is %s", (given, pressed, command) => {
  expect(macStroke(parseKey(given))).toEqual({ ...parseKey(pressed), command });
});
