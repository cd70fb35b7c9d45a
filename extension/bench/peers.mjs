// Measures Errand beside its peers, in one run, and prints Markdown tables. See docs/benchmarks.md.
import { readdirSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { contenders, FASTEST } from "./contenders.mjs";
import { endAll, serve } from "./processes.mjs";

const CLICKS = 20;
const READS = 10;
/** Lets a browser finish what a call left behind, so that the next contender does not pay for it. */
const PAUSE_MS = 100;

const FORM = `<!doctype html><title>Sign up</title><h1>Sign up</h1><form><label>Name <input></label>
<label>Email <input type="email"></label> <label>Plan <select><option>Free<option>Pro</select></label>
<label><input type="checkbox"> Subscribe</label> <button type="button" onclick="out.textContent = 'saved ' + ++count + ' times'">Save</button>
</form><p id="out">unsaved</p><a href="/help">Help</a><script>let count = 0</script>`;

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Times every contender once a round, so that a change in the machine's load falls on all. Round 0 warms up. */
async function inRounds(all, rounds, key, action) {
  for (let round = 0; round <= rounds; round++) {
    for (const one of all) {
      const began = performance.now();
      await action(one, round);
      if (round > 0) one[key].push(performance.now() - began);
      await sleep(PAUSE_MS);
    }
  }
}

async function measureClicks(all, site) {
  for (const one of all) {
    await one.open(`${site}/form`);
    one.button = one.refOf(await one.read(), "Save");
  }
  await inRounds(all, CLICKS, "clickMs", async (one, round) => {
    const state = await one.clickAndSee(one.button);
    if (!state.includes(`saved ${round + 1} times`)) throw new Error(`${one.name} did not show its click: ${state}`);
  });
}

async function measurePages(all, site, pages, countTokens) {
  for (const page of pages) {
    console.error(`reading ${page}`);
    for (const one of all) {
      await one.open(`${site}/${page}`);
      const text = await one.readAll();
      one.tokens.push(countTokens(text));
      one.controls.push(one.countControls(text));
    }
  }
}

function printTable(head, rows) {
  const figure = (value) => (Number.isNaN(value) ? "not run" : Math.round(value).toLocaleString("en-US"));
  const cell = (value) => (typeof value === "number" ? figure(value) : value);
  for (const row of [head, head.map(() => "---"), ...rows]) console.log(`| ${row.map(cell).join(" | ")} |`);
  console.log();
}

function print(all, pages) {
  const [own, ...peers] = all;
  const sizes = {
    "Whole page, median tokens": [(one) => median(one.tokens), Math.min],
    "Controls, all pages": [(one) => sum(one.controls), Math.max],
  };
  const measures = {
    ...(pages.length > 0 && sizes),
    "Click and page state, median ms": [(one) => median(one.clickMs), Math.min],
    "Read the largest page, median ms": [(one) => median(one.readMs), Math.min],
  };
  const names = all.map(({ name }) => name);
  printTable(
    ["", ...names, "Errand / best peer"],
    Object.entries(measures).map(([title, [of, best]]) => [
      title,
      ...all.map(of),
      (of(own) / best(...peers.map(of).filter(Number.isFinite))).toFixed(2),
    ]),
  );
  if (pages.length === 0) return;
  printTable(
    ["Tokens / controls", ...names],
    pages.map((page, i) => [page, ...all.map(({ tokens, controls }) => `${tokens[i]} / ${controls[i]}`)]),
  );
}

const { values: flags, positionals } = parseArgs({ options: { times: { type: "boolean" } }, allowPositionals: true });
const [corpus, modules] = positionals.map((path) => resolve(path));
if (!modules) {
  console.error("usage: node bench/peers.mjs [--times] CORPUS_DIR PEERS_NODE_MODULES");
  process.exit(2);
}
const { encode } = createRequire(join(modules, "any"))("gpt-tokenizer/encoding/o200k_base");
const pages = readdirSync(corpus).filter((file) => file.endsWith(".html"));
const size = (page) => statSync(join(corpus, page)).size;
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => endAll().then(() => process.exit(130)));
try {
  const site = await serve(corpus, { form: FORM });
  const all = [];
  for (const [name, begin] of Object.entries(contenders)) {
    if (flags.times && name !== "Errand" && !Object.values(FASTEST).includes(name)) continue;
    all.push({ name, ...(await begin(modules)), tokens: [], controls: [], clickMs: [], readMs: [] });
  }
  const measured = flags.times ? [] : pages;
  await measurePages(all, site, measured, (text) => encode(text, { disallowedSpecial: new Set() }).length);
  await measureClicks(all, site);
  const readers = flags.times ? all.filter(({ name }) => name === "Errand" || name === FASTEST.read) : all;
  const [largest] = pages.toSorted((a, b) => size(b) - size(a));
  for (const one of readers) await one.open(`${site}/${largest}`);
  await inRounds(readers, READS, "readMs", (one) => one.read());
  print(all, measured);
} finally {
  await endAll();
}
