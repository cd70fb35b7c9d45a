// Gitea: labels and assignees in menus of its own, a list that is no table, and a list that shrinks as it is worked.
import { follow, type } from "../ground/browser";
import { forEachItem } from "../ground/edits";
import { choose, click, extract, fill } from "../ground/model";
import { type Act, type Application, type Create, type Pull, USER } from "../ground/types";
import { LABELS, PEOPLE, startGitea } from "./gitea/site";

const ISSUES = `/${USER}/desk/issues`;

const create: Create = {
  name: "create",
  start: `${ISSUES}/new`,
  key: "title",
  values: { title: "Toner-100", body: "The **third** floor is out", label: "bug", assignee: "bruno" },
  others: [
    { title: 'Café "Zoë" <again> & #2', body: "Two things:\n\n- one\n- `two`" },
    { label: "urgent", assignee: "carla" },
  ],
  invalid: [{ title: "" }, { label: "stale" }],
  row: (n) => ({
    title: `Row-${100 + n}`,
    body: `Found on **floor ${n}**`,
    label: LABELS[n % 3] ?? "",
    assignee: PEOPLE[n % 3] ?? "",
  }),
  record: (values) => (values.title && LABELS.includes(values.label ?? "") ? values : undefined),
  request: /^POST \S+\/issues\/new/,
  goal: "Open the issue Toner-100 saying The **third** floor is out with the label bug for bruno",
  calls: [
    fill('textbox "Title', "Toner-100"),
    fill('textbox "Leave a comment', "The **third** floor is out"),
    choose('"Labels', "bug"),
    click('textbox "Title'),
    choose('"Assignees', "bruno"),
    click('textbox "Title'),
    click('button "Create Issue'),
  ],
  async hand(page) {
    await type(page.getByPlaceholder("Title"), "Toner-100");
    await type(page.getByPlaceholder("Leave a comment"), "The **third** floor is out");
    for (const [menu, item] of Object.entries({ Labels: "bug", Assignees: "bruno" })) {
      const picker = page.locator(".issue-sidebar-combo .dropdown", { hasText: menu });
      await picker.getByText(menu, { exact: true }).click();
      await picker.locator(".item", { hasText: item }).click();
      await page.getByPlaceholder("Title").click();
      await picker.locator(".menu").first().waitFor({ state: "hidden" });
    }
    await follow(page.getByRole("button", { name: "Create Issue" }));
  },
};

const pull: Pull = {
  name: "pull",
  start: ISSUES,
  fromLogin: true,
  values: {},
  others: [],
  cells: ({ title = "", label = "", assignee = "" }) => [title, label, assignee],
  request: /^GET \S+\/issues\?\S*page=2/,
  goal: "Save all open issues as a table",
  calls: [extract, click('link "Next'), extract],
  async hand(page, extract) {
    await extract();
    await follow(page.getByRole("link", { name: "Next" }));
    await extract();
  },
};

const act: Act = {
  name: "act",
  start: ISSUES,
  values: { search: "Printer" },
  others: [{ search: "Refund" }],
  picks: ({ title = "" }, { search = "" }) => title.includes(search),
  sets: { closed: "1" },
  request: /^POST \S+\/issues\/\d+\/comments/,
  goal: "Close the newest issue that a search for Printer finds",
  calls: [
    fill('searchbox "Search', "Printer", true),
    click('link "Printer jam at site 30'),
    click('button "Close Issue'),
  ],
  async hand(page) {
    await type(page.getByRole("searchbox").first(), "Printer");
    await follow(page.getByRole("button", { name: "Search" }));
    await follow(page.getByRole("link", { name: "Printer jam at site 30" }));
    await follow(page.getByRole("button", { name: "Close Issue" }));
  },
  edit: forEachItem("jam at site 30"),
};

export const gitea: Application = {
  name: "gitea",
  login: { start: "/user/login", user: "Username or Email", password: "Password", button: "Sign In" },
  jobs: [create, pull, act, { name: "watch", start: `${ISSUES}/3` }],
  start: startGitea,
};
