// Runs the jobs in real applications, side by side. docs/proving.md is the manual.
import { describe, expect, test } from "vitest";
import { django } from "./apps/django";
import { dokuwiki } from "./apps/dokuwiki";
import { gitea } from "./apps/gitea";
import { roundcube } from "./apps/roundcube";
import { wagtail } from "./apps/wagtail";
import { chosen } from "./ground/filter";
import { prove } from "./ground/prove";
import { Report } from "./ground/report";
import { shortfalls } from "./ground/tally";

const applications = [wagtail, gitea, django, roundcube, dokuwiki].filter(({ name }) => chosen("APP", name));
const report = new Report();

describe.concurrent("the ground holds", () => {
  for (const application of applications)
    test(application.name, ({ onTestFinished }) => prove(application, report, onTestFinished));
});

test("no run is wrong or doubled, and 95% succeed with no model", () => {
  console.log(report.finish());
  expect(shortfalls(report.runs)).toEqual([]);
});
