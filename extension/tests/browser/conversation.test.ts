// A conversation loses nothing that was shown or typed, and shows a Portuguese user no English and no model's message.
import { text } from "node:stream/consumers";
import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import type { Schedule, Task, Workflow } from "../../src/gen/api/types.gen";
import { button, card, field, link, picture, see, startChromium } from "../rig/chromium";
import { cleanUp } from "../rig/clean-up";
import { Hub } from "../rig/hub";
import { noteNotifications, switchLanguage } from "../rig/language";
import { call, cutOff, pause, say, serve, startModel } from "../rig/servers";

const PAGE = `<!doctype html><title>Mercearia</title><h1>Mercearia</h1>
<table><tr><th>Produto<th>Valor<tr><td>Chá<td>4,20<tr><td>Mel<td>grátis</table>
<form method="post"><label>Produto <input name="produto" id="produto"></label><button>Juntar</button></form>
<button disabled>Fechar</button> <button>Excluir conta</button>`;

const added: string[] = [];
const hub = new Hub();
const [model, shop, chromium] = await Promise.all([
  startModel(),
  serve(async (request, response) => {
    const product = new URLSearchParams(await text(request)).get("produto");
    const refused = product === "Fel";
    if (product && !refused) added.push(product);
    const notice = refused ? `<p role="alert" class="error">Esgotado</p>` : `<p role="status">Juntado: ${product}</p>`;
    response.writeHead(refused ? 422 : 200, { "Content-Type": "text/html; charset=utf-8" });
    response.end(PAGE + (product ? notice : ""));
  }),
  startChromium(),
  hub.start(),
]);
let panel: Page;
let browser_id: string | undefined;

beforeAll(async () => {
  await hub.addBackend(model, "Casa");
  await chromium.tab.goto(shop.url);
  panel = await chromium.pairedPanel(hub);
  browser_id = await hub.browserId();
});
cleanUp(hub, chromium, model, shop);

const goal = () => panel.locator("#goal");
const { lastTask } = hub;
const ended = (status: Task["status"]) => expect.poll(lastTask).toMatchObject({ status });
const add = (value: string) => [call("fill_input", { selector: "#produto", value, submit: true })];

async function send(words: string) {
  await goal().fill(words);
  await panel.locator("form:has(#goal) [type=submit]:enabled").waitFor();
  await goal().press("Enter");
  await expect.poll(() => goal().inputValue()).toBe("");
}

async function visitActivityAndReturn(view: string) {
  await link(panel, "Activity").click();
  await panel.getByRole("heading", { name: "Activity", level: 1 }).waitFor();
  await link(panel, view).click();
}

test("Stop keeps what was shown, a follow-up knows what was done, and Go on stays", async () => {
  await hub.api("PATCH", "/settings", { mode: "autonomous" });
  model.script(
    add("Chá"),
    [say("Falta juntar"), pause().held],
    [say("Falta mel.")],
    [call("extract_data")],
    add("Mel"),
    [say("Juntei tudo.")],
  );
  await send("Chá, mel");
  await see(panel, "Falta juntar");
  await button(panel, "Stop").click();
  await ended("stopped");
  await panel.reload();
  await see(panel, "Falta juntar");

  await send("Falta algo?");
  await see(panel, "Falta mel.");
  expect(model.prompts.at(-1)).toContain(String.raw`= \"Chá\" (sent and taken)`);
  await button(panel, "Go on").click();
  await see(panel, "Juntei tudo.");
  expect(added.splice(0)).toEqual(["Chá", "Mel"]);
  expect(await button(panel, "Go on").count()).toBe(0);
});

test("an edited plan, half an answer and half a schedule outlast a visit to another view", async () => {
  await hub.api("PATCH", "/settings", { mode: "supervised" });
  const steps = ["Ler valores", "Escolher chá", "Pagar"].map((text) => ({ text, reversible: true }));
  model.script(
    [say(JSON.stringify({ summary: "Escolher chá, depois pagar.", estimate_seconds: 40, steps }))],
    [call("ask_user", { question: "Qual caixa?" })],
    [say("Caixa grande.")],
  );
  await button(panel, "New chat").click();
  await send("Leia os valores, depois escolha um chá, depois pague");
  const plan = card(panel, "Plan");
  await button(plan, "Edit").click();
  await button(plan, "Remove step 3").click();
  await field(plan, "Step 2").fill("Escolher mel");
  await visitActivityAndReturn("Chat");
  expect(await field(plan, "Step 2").inputValue()).toBe("Escolher mel");
  await button(plan, "Approve").click();

  await field(panel, "Your answer").fill("   ");
  expect(await plan.innerText()).not.toMatch(/pagar/i);
  expect(await button(panel, "Answer").isDisabled()).toBe(true);
  await field(panel, "Your answer").fill("Grande");
  await goal().fill("Meia frase");
  await visitActivityAndReturn("Chat");
  expect([await field(panel, "Your answer").inputValue(), await goal().inputValue()]).toEqual(["Grande", "Meia frase"]);
  await button(panel, "Answer").click();
  await see(panel, "Caixa grande.");

  await link(panel, "Schedules").click();
  await button(panel, "New schedule").click();
  await panel.getByRole("textbox").first().fill("Meio pedido");
  await visitActivityAndReturn("Schedules");
  expect(await panel.getByRole("textbox").first().inputValue()).toBe("Meio pedido");
  await button(panel, "Cancel").click();
  await button(panel, "New schedule").click();
  expect(await panel.getByRole("textbox").first().inputValue()).toBe("");
});

test("that the hub does not answer is said only until it is back", async () => {
  await link(panel, "Chat").click();
  await hub.stop();
  await goal().fill("Mais uma coisa");
  await goal().press("Enter");
  const error = panel.getByRole("alert").filter({ hasText: "The hub does not answer" });
  await error.waitFor();
  await hub.start();
  await error.waitFor({ state: "detached" });
  expect(await goal().inputValue()).toBe("Mais uma coisa");
});

/** Words that nearly every English sentence has one of and Portuguese lacks, roles, and a model's refs. */
const ENGLISH =
  /(?<![\p{L}_/.-])(the|on|is|was|it|of|to|not|and|with|has|done|step|failed|button|textbox|read_page)(?![\p{L}_])|\[\d+\]/iu;

/** Opens all that is folded, and fails on English. */
async function expectPortuguese(name: string) {
  await panel.evaluate(() => {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
  });
  await expect.poll(() => panel.locator("details > summary:only-child").count()).toBe(0);
  await picture(panel, `portuguese-${name}`);
  const lines = (await panel.locator("body").innerText()).split("\n");
  expect
    .soft(
      lines.filter((line) => ENGLISH.test(line)),
      name,
    )
    .toEqual([]);
}

test("in Portuguese, tasks, runs, schedules and their logs show no English", async () => {
  await switchLanguage(panel, chromium.worker, "pt-BR");
  const notified = await noteNotifications(chromium.worker);
  const click = (text: string) => [call("click_element", { text })];
  model.script(click("Fechar"), click("Excluir conta"), [say("Custa 99,75"), cutOff]);
  await button(panel, "Nova conversa").click();
  await send("Feche minha conta");
  await card(panel, "Aprovação necessária").waitFor();
  await expectPortuguese("approval");
  await button(panel, "Rejeitar").click();
  await see(panel, "A resposta para aqui");
  await ended("error");
  await expectPortuguese("chat");
  await link(panel, "Passos e tempos").click();
  await see(panel, "A resposta para aqui");
  await expectPortuguese("task");

  await hub.api("PATCH", "/settings", { mode: "autonomous" });
  const keep = (name: string, params: object[], steps: object[]) =>
    hub.api<Workflow>("POST", "/workflows/import", {
      kind: "errand-workflow",
      format: 2,
      name,
      start_url: shop.url,
      params,
      steps,
    });
  const sum = await keep(
    "Somar",
    [],
    [
      { do: "find", value: "Arroz" },
      { do: "extract", name: "linhas" },
      {
        do: "for",
        name: "linha",
        value: `\${linhas}`,
        on_error: "skip",
        steps: [{ do: "notify", value: `\${number(linha.Valor)}` }],
      },
    ],
  );
  const join = await keep(
    "Juntar",
    [{ name: "produto", default: "Sal" }],
    [{ do: "fill", target: { role: "textbox", name: "Produto" }, value: `\${produto}`, submit: true }],
  );
  await hub.api("POST", `/workflows/${sum.id}/runs`, { browser_id });
  await expect.poll(lastTask).toMatchObject({ goal: "Somar", status: "error" });
  await link(panel, "Histórico").click();
  await panel.getByRole("button", { name: /^Somar/ }).click();
  await see(panel, "não é um valor");
  await expectPortuguese("run");

  const schedule = await hub.api<Schedule>("POST", "/schedules", {
    name: "Compras",
    browser_id,
    every: "24h",
    workflow_id: join.id,
  });
  await hub.api("POST", `/schedules/${schedule.id}/runs`);
  await see(panel, /Compras: Pronto/);
  await link(panel, "Agendamentos").click();
  await button(panel, "Novo agendamento").waitFor();
  await panel.getByRole("link", { name: /Compras/ }).click();
  await see(panel, "Pronto: o fluxo");
  await expectPortuguese("schedule");

  await link(panel, "Fluxos").click();
  await panel.getByRole("link", { name: "Juntar" }).click();
  await button(panel, "Executar para uma tabela").click();
  await field(panel, "Ou cole células").fill("produto");
  await button(panel, "Associar as colunas").click();
  await see(panel, "não há nenhuma linha abaixo do cabeçalho");
  await field(panel, "Ou cole células").fill("produto\nNoz\nFel");
  await button(panel, "Associar as colunas").click();
  await button(panel, "Executar todas (2)").click();
  await see(panel, "Esgotado");
  await expectPortuguese("batch");

  await link(panel, "Memória").click();
  await see(panel, "Linhas extraídas: 2");
  await expectPortuguese("memory");

  await link(panel, "Atividade").click();
  await see(panel, "O controle está desativado");
  await expectPortuguese("activity");
  await expect.poll(notified).toHaveLength(4);
  expect((await notified()).filter((message) => ENGLISH.test(message))).toEqual([]);
});
