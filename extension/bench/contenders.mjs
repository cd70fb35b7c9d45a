// Errand and its peers behind one interface, each with a browser of its own.
//   open(url)        goes to a page
//   read()           one reading, as a model would ask for it
//   readAll()        the whole page
//   clickAndSee(ref) a click, and the state of the page after it
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { arch, platform } from "node:os";
import { join } from "node:path";
import { atEnd, CALL_MS, freePort, scratchFolder, start, startChromium, startMcp, until } from "./processes.mjs";

const NO_CALLING_HOME = {
  CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: "1",
  CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1",
  AGENT_BROWSER_NO_VERSION_CHECK: "1",
};

/** Options and mere clickables are left out, since the contenders differ on listing them. */
const ROLES =
  "link|button|textbox|searchbox|combobox|listbox|checkbox|radio|switch|slider|spinbutton|tab|treeitem|menuitem\\w*";
const PEER_CONTROL = new RegExp(`^\\s*(?:- '?|uid=\\S+ )(?:${ROLES})\\b`);
const OWN_CONTROL = new RegExp(`\\[\\d+\\] (?:${ROLES}|select|file|color|date|time|month|week|datetime) "`, "g");

const peerRef = (line) => /\b(?:ref|uid)=(\w+)/.exec(line)?.[1];

/** No peer's click returns the page's state, so each also reads. */
function peer(open, read, click) {
  return {
    open,
    read,
    readAll: read,
    clickAndSee: (ref) => click(ref).then(() => read()),
    refOf: (text, name) => peerRef(text.split("\n").find((line) => line.includes(`button "${name}"`))),
    countControls: (text) => text.split("\n").filter((line) => PEER_CONTROL.test(line) && peerRef(line)).length,
  };
}

async function playwright(modules) {
  const endpoint = `http://127.0.0.1:${await startChromium()}`;
  const waitsOff = ["--timeout-settle", "0", "--snapshot-mode", "none", "--codegen", "none"];
  const call = await startMcp(process.execPath, [
    join(modules, "@playwright/mcp/cli.js"),
    "--cdp-endpoint",
    endpoint,
    ...waitsOff,
  ]);
  return peer(
    (url) => call("browser_navigate", { url }),
    () => call("browser_snapshot"),
    (target) => call("browser_click", { target }),
  );
}

async function devtools(modules) {
  const flags = [
    "--no-usage-statistics",
    "--no-performance-crux",
    "--browserUrl",
    `http://127.0.0.1:${await startChromium()}`,
  ];
  const call = await startMcp(process.execPath, [join(modules, ".bin/chrome-devtools-mcp"), ...flags], NO_CALLING_HOME);
  const pageId = Number(/^(\d+):/m.exec(await call("list_pages"))[1]);
  return peer(
    (url) => call("navigate_page", { pageId, type: "url", url }),
    () => call("take_snapshot", { pageId }),
    (uid) => call("click", { pageId, uid }),
  );
}

async function agentBrowser(modules) {
  const program = join(modules, `agent-browser/bin/agent-browser-${platform()}-${arch()}`);
  const env = {
    ...NO_CALLING_HOME,
    AGENT_BROWSER_IDLE_TIMEOUT_MS: "120000",
    AGENT_BROWSER_SOCKET_DIR: scratchFolder(),
    AGENT_BROWSER_CDP: await startChromium(),
  };
  atEnd(() => execFileSync(program, ["close"], { env: { ...process.env, ...env }, timeout: CALL_MS })); // its daemon
  const call = await startMcp(program, ["mcp"], env);
  return peer(
    (url) => call("agent_browser_open", { url }),
    () => call("agent_browser_snapshot", { interactive: false }), // its default leaves out the text
    (ref) => call("agent_browser_click", { selector: `@${ref}` }),
  );
}

async function errand() {
  const folder = scratchFolder();
  const [program, extension] = [join(folder, "errand"), join(folder, "extension")];
  execFileSync("go", ["build", "-o", program, "./cmd/errand"], {
    cwd: join(import.meta.dirname, "../.."),
    stdio: "inherit",
  });
  const token = randomBytes(24).toString("hex");
  const address = `127.0.0.1:${await freePort()}`;
  const settings = {
    LISTEN: address,
    URL: `http://${address}`,
    DATA_DIR: join(folder, "data"),
    ADMIN_TOKEN: token,
    TOKEN: token,
    DISCOVER: "off",
  };
  const env = {
    ...process.env,
    ...Object.fromEntries(Object.entries(settings).map(([name, value]) => [`ERRAND_${name}`, value])),
  };
  const api = async (path, body) => {
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    const request = {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(CALL_MS),
    };
    return (await fetch(`http://${address}/api/v1${path}`, request)).json();
  };
  start(program, ["serve"], { env });
  await until("the hub", () => api("/browsers"));
  execFileSync(program, ["extension", "--out", extension], { env });
  await startChromium(`--load-extension=${extension}`);
  const { id } = await until("the browser to pair", async () =>
    (await api("/browsers")).items.find(({ online }) => online),
  );
  const call = async (tool, input = {}) => {
    const reply = await api(`/browsers/${id}/tools/${tool}`, input);
    if (!reply.ok) throw new Error(`${tool}: ${reply.text ?? reply.detail}`);
    return reply.text;
  };
  return {
    open: (url) => call("navigate", { url }),
    read: () => call("read_page"),
    async readAll() {
      const parts = [await call("read_page")];
      const count = Number(/ part 1 of (\d+)\n/.exec(parts[0])[1]);
      while (parts.length < count) parts.push(await call("read_page", { part: parts.length + 1 }));
      return parts.join("\n");
    },
    clickAndSee: (ref) => call("click_element", { ref }),
    refOf: (text, name) => Number(new RegExp(`\\[(\\d+)\\] button "${name}"`).exec(text)[1]),
    countControls: (text) => text.match(OWN_CONTROL)?.length ?? 0,
  };
}

export const contenders = {
  Errand: errand,
  "Playwright MCP, waits off": playwright,
  "chrome-devtools-mcp": devtools,
  "agent-browser over MCP": agentBrowser,
};

/** The peers that whole runs have shown to be the fastest. A run of the times alone takes only these. */
export const FASTEST = { click: "agent-browser over MCP", read: "Playwright MCP, waits off" };
