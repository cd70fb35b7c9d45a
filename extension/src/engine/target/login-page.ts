// Tells a replay whether it has come to a login page.
import { domainOf } from "../../shared/address";
import { inEveryFrame, type View } from "../read/view";
import type { Frame } from "../tab/frame";

/** Another site's frame beside the page's content, such as a chat or a comment box. Its login is not the page's. */
async function isWidget(frame: Frame, pageUrl: string): Promise<boolean> {
  if (frame.id === 0) return false;
  const domain = domainOf((await chrome.webNavigation.getFrame({ tabId: frame.tab.id, frameId: frame.id }))?.url);
  if (domain === "" || domain === domainOf(pageUrl)) return false;
  for (let child = frame; child.id !== 0; ) {
    const parent = await child.parent();
    if (await parent.call("isBesideContent", child.id)) return true;
    child = parent;
  }
  return false;
}

export async function isLoginPage(view: View): Promise<boolean> {
  const asks = async (frame: Frame) => (await frame.call("asksForLogin")) && !(await isWidget(frame, view.url));
  return (await inEveryFrame(view, asks)).includes(true);
}
