// The workflows of docs/examples.md, made in the side panel and run on a schedule with no model.
import { describe, test } from "vitest";
import { deleteMails } from "./examples/delete-mails";
import { issuesToWiki } from "./examples/issues-to-wiki";
import { lastReport } from "./examples/last-report";
import { unpaidInvoices } from "./examples/unpaid-invoices";
import { atDesk } from "./ground/desk";
import { chosen } from "./ground/filter";

const examples = { issues: issuesToWiki, mails: deleteMails, report: lastReport, invoices: unpaidInvoices };

describe.concurrent("made in the panel, and right three times on a schedule", () => {
  for (const [name, example] of Object.entries(examples))
    if (chosen("EXAMPLE", name)) test(name, ({ onTestFinished }) => atDesk(name, example, onTestFinished));
});
