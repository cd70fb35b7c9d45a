// Mails from one sender are deleted, and no others.
import { expect } from "vitest";
import { roundcube } from "../apps/roundcube";
import { startRoundcube } from "../apps/roundcube/site";
import type { Desk } from "../ground/desk";
import { beginLoop, beginRecording, pickList, saveRecording } from "../ground/panel";
import { dryRun, schedule } from "../ground/timetable";

const MOVE = /_action=move/;
const from = (sender: string, ...subjects: string[]) => subjects.map((subject) => ({ sender, subject }));

export async function deleteMails(desk: Desk): Promise<void> {
  const { panel } = desk;
  const mail = await desk.open(roundcube, startRoundcube);
  const { tab, gateway } = mail;
  const digest = tab.getByText("Weekly digest 43");

  await digest.waitFor();
  await beginRecording(panel, tab);
  await pickList(panel, digest, { text: "sender" });
  await beginLoop(panel, ["sender", "is", "Newsletter"]);
  await digest.click();
  await tab.frameLocator("#messagecontframe").getByText("The amount for item 43").waitFor();
  await tab.getByRole("button", { name: "Delete" }).click();
  await digest.waitFor({ state: "hidden" });
  await saveRecording(panel, "Delete newsletters");

  async function judge(deleted: number) {
    const misplaced = Object.values(await mail.records()).filter(
      ({ sender, folder }) => folder !== (sender === "Newsletter" ? "Trash" : "INBOX"),
    );
    expect(misplaced).toEqual([]);
    expect(gateway.passed, "one request for each newsletter").toHaveLength(deleted);
    gateway.expect(MOVE);
  }
  gateway.expect(MOVE);
  expect(await dryRun(desk)).toMatch(/To do: 2\b/);
  const round = await schedule(desk);
  await round();
  await judge(2);

  await mail.deliver([
    ...from("Newsletter", "Offers for you", "Weekly digest 44"),
    ...from("Ana", "Fwd: Newsletter", "Re: Weekly digest 44"),
    ...from("Newsletter", "Last chance: 20% off"),
    ...from("Newsletter Team", "Your article is accepted"),
    ...from("Newsletter", "Weekly digest 45"),
  ]);
  await round({ gateway, request: MOVE, after: 1 });
  await judge(4);

  // These push two newsletters on to the second page.
  const notes = Array.from({ length: 21 }, (_, n) => `Note ${n + 1}`);
  await mail.deliver([
    ...from("Newsletter", "Weekly digest 46", "Weekly digest 47"),
    ...from("Bruno", ...notes),
    ...from("Newsletter", "Weekly digest 48"),
  ]);
  await round();
  await judge(3);
}
