// Last month's report is downloaded.
import { expect } from "vitest";
import { button, field, link, see } from "../../rig/chromium";
import { TOKEN } from "../../rig/hub";
import { roundcube } from "../apps/roundcube";
import { type Mail, startRoundcube } from "../apps/roundcube/site";
import { setDay, ZONE } from "../ground/calendar";
import type { Desk } from "../ground/desk";
import { beginRecording, saveRecording } from "../ground/panel";
import { schedule } from "../ground/timetable";

const ATTACHMENT = /^GET \S+_action=get\b/;

function reportsFor(...months: string[]): Mail[] {
  return months.flatMap((month) => {
    const name = new Date(`${month}-15`).toLocaleString("en", { month: "long", year: "numeric" });
    const padding = month === "2026-11" ? 0 : Number(month.slice(-2)) * 3000;
    return [
      { sender: "Billing", subject: `Sales report for ${name}`, file: `sales-${month}.zip`, padding },
      { sender: "Billing", subject: `Stock report for ${name}`, file: `stock-${month}.zip` },
    ];
  });
}

export async function lastReport(desk: Desk): Promise<void> {
  const { panel, hub, zones } = desk;
  setDay(zones, "2026-12-31");
  await link(panel, "Settings").click();
  await field(panel, "Time zone").selectOption(ZONE);
  await button(panel, "Save limits").click();
  await see(panel, "Saved");

  const mail = await desk.open(roundcube, startRoundcube);
  const { tab, gateway } = mail;
  await mail.deliver(reportsFor("2025-11", "2025-12", "2026-10", "2026-11"));
  await tab.reload();
  const report = tab.getByText("Sales report for November 2026");
  await report.waitFor();

  await beginRecording(panel, tab);
  await report.click();
  const attachment = tab.frameLocator("#messagecontframe").getByText("sales-2026-11.zip");
  await attachment.waitFor();
  // A frame shows no sign that it is being recorded, so the user reads the mail first.
  await tab.waitForTimeout(2000);
  await Promise.all([tab.waitForEvent("download"), attachment.click()]);
  await saveRecording(panel, "Last month's report");
  await button(panel, "Make it “last month”").click();
  await button(panel, "Save this change").click();
  await button(panel, "Save this change").waitFor({ state: "detached" });
  const round = await schedule(desk);

  async function judgeOn(day: string, month: string) {
    setDay(zones, day);
    gateway.expect(ATTACHMENT);
    const { files = [] } = await round();
    const headers = { Authorization: `Bearer ${TOKEN}` };
    const contents = files.map(async ({ id }) => (await fetch(`${hub.url}/api/v1/files/${id}`, { headers })).text());
    expect((await Promise.all(contents)).map((text) => text.trimEnd())).toEqual([`This is Sales report for ${month}`]);
    expect(gateway.passed, "no other attachment is fetched").toHaveLength(1);
  }
  await mail.deliver(reportsFor("2026-12"));
  await judgeOn("2026-12-31", "November 2026");

  await mail.deliver([{ sender: "Ana", subject: "Re: Sales report for December 2026" }]);
  await judgeOn("2027-01-01", "December 2026");

  // These push it on to the second page.
  const notes = Array.from({ length: 20 }, (_, n) => ({ sender: "Bruno", subject: `Note ${n + 1}` }));
  await mail.deliver([...reportsFor("2027-01", "2027-02", "2027-03"), ...notes]);
  await judgeOn("2027-03-31", "February 2027");
}
