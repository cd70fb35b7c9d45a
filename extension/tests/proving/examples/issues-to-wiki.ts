// Each new Gitea issue gets a DokuWiki page.
import { expect } from "vitest";
import { button, link } from "../../rig/chromium";
import { dokuwiki } from "../apps/dokuwiki";
import { startDokuWiki } from "../apps/dokuwiki/site";
import { gitea } from "../apps/gitea";
import { startGitea } from "../apps/gitea/site";
import { follow, recorded, type } from "../ground/browser";
import type { Desk } from "../ground/desk";
import { beginLoop, beginRecording, capture, pickList, saveRecording } from "../ground/panel";
import { dryRun, schedule } from "../ground/timetable";
import { USER } from "../ground/types";

const SAVE = /^POST \S*doku\.php.*do%5Bsave%5D/s;
const pageText = (title = "", body = "") => `====== ${title} ======\n${body}`;

export async function issuesToWiki(desk: Desk): Promise<void> {
  const { panel } = desk;
  const wiki = await desk.open(dokuwiki, startDokuWiki);
  const tracker = await desk.open(gitea, (place) => startGitea(place, { issues: 0, perPage: 4 }));
  const report = (title: string, body: string, labels: number[] = []) =>
    tracker.changeIssues("POST", "", { title, body, labels });
  await report("Printer jam", "Tray 2 is stuck.");
  await report("VPN drops", "It happens every hour.", [1]);
  await report("Badge lost", "Last seen in the canteen.");
  const others = await wiki.records();

  await tracker.tab.goto(`${tracker.url}/${USER}/desk/issues`);
  await beginRecording(panel, tracker.tab);
  await pickList(panel, link(tracker.tab, "Badge lost"));
  await beginLoop(panel);
  await follow(link(tracker.tab, "Badge lost"));
  await capture(panel, tracker.tab.getByText("#3", { exact: true }).first(), "issue");
  await capture(panel, tracker.tab.getByText("Last seen in the canteen.").first(), "description");
  await wiki.tab.bringToFront();
  await recorded(wiki.tab);
  await type(wiki.tab.locator("#qsearch__in"), "issue-3");
  await follow(button(wiki.tab, "Search"));
  await follow(wiki.tab.locator("#dokuwiki__content").getByRole("link", { name: "issue-3" }).first());
  await type(wiki.tab.locator("#wiki__text"), pageText("Badge lost", "Last seen in the canteen."));
  await follow(button(wiki.tab, "Save"));
  await saveRecording(panel, "Issues to the wiki");

  async function judge(saves: number) {
    const wanted = Object.entries(await tracker.records()).map(([id, { title, body }]) => {
      const page = `issue-${id}`;
      return [page, expect.objectContaining({ text: pageText(title, body || "No description provided.") })];
    });
    expect(await wiki.records()).toEqual({ ...others, ...Object.fromEntries(wanted) });
    expect(wiki.gateway.passed, "one save for each new issue").toHaveLength(saves);
    wiki.gateway.expect(SAVE);
  }
  wiki.gateway.expect(SAVE);
  expect(await dryRun(desk)).toMatch(/To do: 2\b/);
  const round = await schedule(desk);
  await round();
  await judge(2);

  await report('Café "Zoë" <closed> & more', "Ask for Zoë, or for Renée.", [2, 3]);
  await report("Printer jam", "Now it is tray 3.");
  await report("Laptop slow since update 12", "It takes 5 minutes to start.");
  await round({ gateway: wiki.gateway, request: SAVE, after: 1 });
  await judge(3);

  await tracker.changeIssues("PATCH", "/5", { state: "closed" });
  await tracker.changeIssues("POST", "/2/comments", { body: "Still so." });
  await report("Door stuck", "");
  await report("Refund wanted", "Order 7 came twice.", [2]);
  await round();
  await judge(2);
}
