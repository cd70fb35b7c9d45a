// Drops a file as if it came from the desktop. The debugger can drop only what is on the disk, so this is done by
// script, and in the page's own world: a made-up transfer lacks things that zones look at, and only there can it get them.
import type { File as HubFile, Point } from "../../gen/link/types.gen";
import type { Frame } from "../tab/frame";

const DROP_MS = 10_000;

/** Runs in the page, so it can use nothing from outside itself. */
async function dropInPage({ x, y }: Point, { name, mime, data }: HubFile): Promise<boolean> {
  const file = new File([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], name, { type: mime });
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(file);
  Object.defineProperties(dataTransfer, {
    effectAllowed: { value: "all", writable: true },
    dropEffect: { value: "copy", writable: true },
  });
  const under = (root: Document | ShadowRoot): Element | null => {
    const el = root.elementFromPoint(x, y);
    return el?.shadowRoot && el.shadowRoot !== root ? (under(el.shadowRoot) ?? el) : el;
  };
  const accepted = (type: string): boolean => {
    const init = { bubbles: true, cancelable: true, composed: true, clientX: x, clientY: y, dataTransfer };
    return under(document)?.dispatchEvent(new DragEvent(type, init)) === false;
  };
  accepted("dragenter");
  accepted("dragover");
  await new Promise((resolve) => setTimeout(resolve, 50)); // a page may lay its real zone out once a file comes near
  accepted("dragenter");
  if (!accepted("dragover") || dataTransfer.dropEffect === "none") {
    accepted("dragleave");
    return false;
  }
  const item = DataTransferItem.prototype;
  const { webkitGetAsEntry } = item;
  const give = (take: FileCallback) => take(file);
  const entry = { isFile: true, isDirectory: false, name, fullPath: `/${name}`, file: give };
  item.webkitGetAsEntry = () => entry as unknown as FileSystemEntry;
  accepted("drop");
  item.webkitGetAsEntry = webkitGetAsEntry;
  return true;
}

/** Says whether anything at the point accepts the drop. */
export async function dropFile(frame: Frame, point: Point, file: HubFile): Promise<boolean> {
  const { target, tab } = frame;
  const dropping = chrome.scripting.executeScript({ target, world: "MAIN", func: dropInPage, args: [point, file] });
  const [injection] = await tab.race(dropping, DROP_MS);
  return injection?.result !== false;
}
