// The MCP server as the official TypeScript client meets it, over HTTP and over standard input and output.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Approval, Invitation, Pairing } from "../../src/gen/api/types.gen";
import { see, startChromium } from "../rig/chromium";
import { Hub, TOKEN } from "../rig/hub";
import { call, pause, say, startModel, startShop } from "../rig/servers";

const hub = new Hub();
const [model, shop, chromium] = await Promise.all([startModel(), startShop(), startChromium(), hub.start()]);
const { tab } = chromium;
let browserToken = "";

beforeAll(async () => {
  await hub.addBackend(model);
  await hub.api("PATCH", "/settings", { mode: "autonomous" });
  await hub.api("POST", "/memories", { type: "preference", text: "I take my tea without milk" });
  await chromium.pairedPanel(hub);
  const secret = (await hub.api<Pairing>("POST", "/pairings")).code.split("=").at(-1);
  ({ token: browserToken } = await hub.api<{ token: string }>("POST", "/pairings/redeem", { secret, name: "Asleep" }));
});
afterAll(() => Promise.all([chromium.context.close(), hub.stop(), model.close(), shop.close()]));

const overHTTP = (headers: Record<string, string>) =>
  new StreamableHTTPClientTransport(new URL("/mcp", hub.url), { requestInit: { headers } });
const newClient = () => new Client({ name: "tests", version: "1" });
const textOf = ({ content }: CallToolResult) =>
  content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
const pending = () => hub.list<Approval>("/approvals");

describe.each([
  ["HTTP", () => overHTTP({ Authorization: `Bearer ${TOKEN}` })],
  ["stdio", () => new StdioClientTransport({ command: hub.program, args: ["mcp", "--data-dir", hub.dataDir] })],
])("over %s", (_, transport) => {
  const client = newClient();
  const use = (name: string, args = {}, signal?: AbortSignal) =>
    client.callTool({ name, arguments: args }, undefined, { signal }) as Promise<CallToolResult>;
  beforeAll(() => client.connect(transport()));
  afterAll(() => client.close());

  test("reads and works the only browser that is online", async () => {
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(["click_element", "run_task", "recall"]));
    await use("navigate", { url: shop.url });
    const ref = Number(/\[(\d+)\] textbox "Tea"/.exec(textOf(await use("read_page")))?.[1]);
    await use("fill_input", { ref, value: "Assam" });
    expect(textOf(await use("click_element", { text: "Add to basket" }))).toContain("In the basket: Assam");
    await see(tab, "In the basket: Assam");
    expect(textOf(await use("extract_data"))).toContain("Sencha,6.50");
    expect((await use("take_screenshot")).content).toContainEqual(expect.objectContaining({ type: "image" }));
    expect(textOf(await use("recall", { query: "milk" }))).toContain("without milk");
  });

  test.each([
    ["click_element", { ref: 9999 }, /9999/],
    ["fill_input", { ref: 1 }, /value/],
    ["read_page", { browser: "Desktop" }, /Desktop/],
    ["read_page", { browser: "Asleep" }, /offline/],
    ["run_task", { goal: "Wait", wait_seconds: -1 }, /wait_seconds/],
    ["run_workflow", { workflow: "Unknown" }, /Unknown/],
  ])("%s with %j fails in words that a model can use", async (name, args, why) => {
    const result = await use(name, args);
    expect([result.isError, textOf(result)]).toEqual([true, expect.stringMatching(why)]);
  });

  test("runs a task, and then its workflow with no model", async () => {
    model.script(
      [call("fill_input", { selector: "#tea", value: "Sencha" })],
      [call("click_element", { selector: "#order" })],
      [say("It is in.")],
    );
    const done = (await use("run_task", { goal: "Add Sencha", start_url: shop.url })).structuredContent;
    expect(done).toMatchObject({ status: "done", answer: "It is in." });
    const asked = model.prompts.length;
    const replayed = await use("run_workflow", { workflow: done?.workflow_id, params: { tea: "Oolong" } });
    expect(replayed.structuredContent).toMatchObject({ status: "done" });
    await see(chromium.context.pages().at(-1) ?? tab, "In the basket: Oolong");
    expect(model.prompts).toHaveLength(asked);
    for (const page of chromium.context.pages())
      if (page !== tab && page.url().startsWith(shop.url)) await page.close();
  });

  test("a long task is asked about, and stopped", async () => {
    model.script([say("Let me"), pause().held]);
    const { task_id } = (await use("run_task", { goal: "Think", wait_seconds: 0 })).structuredContent ?? {};
    await expect.poll(() => model.prompts.at(-1)).toContain("Think");
    expect((await use("get_task", { task_id, wait_seconds: 0 })).structuredContent).toMatchObject({
      status: "running",
    });
    expect((await use("stop_task", { task_id })).structuredContent).toMatchObject({ status: "stopped" });
  });

  test("a critical step waits for the user, and is withdrawn with its client", async () => {
    await tab.setContent(`<button onclick="document.title = 'deleted'">Delete account</button>`);
    const refused = use("click_element", { text: "Delete account" });
    await expect.poll(pending).toHaveLength(1);
    await hub.api("POST", `/approvals/${(await pending())[0]?.id}`, { approve: false });
    expect((await refused).isError).toBe(true);

    const abandoned = use("click_element", { text: "Delete account" }).catch(() => "gone");
    await expect.poll(pending).toHaveLength(1);
    await client.close();
    expect(await abandoned).toBe("gone");
    await expect.poll(pending).toEqual([]);
    expect(await tab.title()).not.toBe("deleted");
  });
});

test("it takes a person's token, and shows them only what is theirs", async () => {
  const connect = (headers: Record<string, string>) => newClient().connect(overHTTP(headers));
  await expect(connect({})).rejects.toMatchObject({ code: 401 });
  await expect(connect({ Authorization: `Bearer ${browserToken}` })).rejects.toMatchObject({ code: 403 });
  await expect(connect({ Authorization: `Bearer ${TOKEN}`, Origin: shop.url })).rejects.toMatchObject({ code: 403 });

  const { link } = await hub.api<Invitation>("POST", "/people", { name: "Ada" });
  const joined = await fetch(`${hub.url}/api/v1/setup`, {
    method: "POST",
    headers: { "Content-Type": "application/json", Origin: hub.url },
    body: JSON.stringify({ secret: link.url.split("=").at(-1), password: "a long password" }),
  });
  const ada = newClient();
  await ada.connect(overHTTP({ Cookie: joined.headers.getSetCookie()[0]?.split(";")[0] ?? "", Origin: hub.url }));
  expect((await ada.callTool({ name: "list_browsers" })).structuredContent).toEqual({ items: [] });
  expect(JSON.stringify(await ada.callTool({ name: "recall", arguments: { query: "milk" } }))).toContain("Nothing");
  await ada.close();
});
