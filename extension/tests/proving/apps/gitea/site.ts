import { chownSync, copyFileSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { freePort, install, isRoot, NOBODY, type Place, run } from "../../ground/place";
import { execute, resettable, select } from "../../ground/sqlite";
import { PASSWORD, USER } from "../../ground/types";

export const LABELS = ["bug", "billing", "urgent", "not stale"];
export const PEOPLE = ["ana", "bruno", "carla"];
const TOPICS = ["Printer jam", "VPN drops", "Refund wanted", "Badge lost", "Laptop slow"];

const RECORDS = `
  SELECT i.id, i.name AS title, replace(content, char(13), '') AS body, is_closed AS closed, num_comments AS comments,
    (SELECT group_concat(l.name) FROM issue_label JOIN label l ON l.id = label_id WHERE issue_id = i.id) AS label,
    (SELECT group_concat(u.name) FROM issue_assignees JOIN user u ON u.id = assignee_id WHERE issue_id = i.id) AS assignee
  FROM issue i`;

// With no cache and no index of its own, Gitea follows when its database is reset.
const settings = (place: Place, port: number, user: string, perPage: number) => `
RUN_USER = ${user}
WORK_PATH = ${place.folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${place.url}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${place.path("site.db")}
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[cache]
ITEM_TTL = -1
[indexer]
ISSUE_INDEXER_TYPE = db
[security]
INSTALL_LOCK = true
[service]
REQUIRE_SIGNIN_VIEW = true
[ui]
ISSUE_PAGING_NUM = ${perPage}
[ui.notification]
EVENT_SOURCE_UPDATE_TIME = -1
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Warn
`;

export async function startGitea(place: Place, { issues = 44, perPage = 20 } = {}) {
  // Gitea refuses to run as root, and another user may be unable to read the cache.
  const program = place.path("gitea");
  copyFileSync(`${await install("gitea")}/bin/gitea`, program);
  const port = await freePort();
  const user = isRoot ? "nobody" : userInfo().username;
  const config = place.path("app.ini");
  writeFileSync(config, settings(place, port, user, perPage));
  if (isRoot) for (const path of [place.folder, config]) chownSync(path, NOBODY, NOBODY);
  const env = { PATH: "/usr/local/bin:/usr/bin:/bin", HOME: place.folder, USER: user };
  const options = { env, cwd: place.folder, ...(isRoot && { uid: NOBODY, gid: NOBODY }) };
  const gitea = (command: string) => run(program, ["--config", config, ...command.split(" ")], options);
  await gitea("migrate");
  const account = `--username ${USER} --password ${PASSWORD} --email ops@example.test --must-change-password=false`;
  const token = (await gitea(`admin user create --admin --access-token ${account}`)).match(/\b[0-9a-f]{40}\b/)?.[0];
  await place.serve(port, [program, "--config", config, "web"], options);

  async function api(method: string, path: string, body: object): Promise<void> {
    const headers = { Authorization: `token ${token}`, "Content-Type": "application/json" };
    const reply = await fetch(`http://127.0.0.1:${port}/api/v1${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`Gitea refused ${method} ${path}: ${text}`);
  }
  const repo = `/repos/${USER}/desk`;
  async function report(from: number, to: number): Promise<void> {
    for (let n = from; n <= to; n++) {
      const title = `${n % 15 < 5 ? TOPICS[n % 5] : "Question"} at site ${n}`;
      const extras = { labels: n % 3 ? [(n % 4) + 1] : [], assignees: n % 2 ? [PEOPLE[n % 3]] : [] };
      await api("POST", `${repo}/issues`, { title, body: "Reported by phone.", ...extras });
    }
  }

  await api("POST", "/user/repos", { name: "desk" });
  for (const username of PEOPLE) {
    await api("POST", "/admin/users", { username, email: `${username}@example.test`, password: PASSWORD });
    await api("PUT", `${repo}/collaborators/${username}`, { permission: "write" });
  }
  for (const name of LABELS) await api("POST", `${repo}/labels`, { name, color: "#aa3355" });
  await report(1, issues);

  const database = place.path("site.db");
  const reset = await resettable(database, {
    async grown() {
      await report(45, 63);
      await api("POST", `${repo}/labels`, { name: "a bug report", color: "#3355aa" });
      await execute(database, "UPDATE issue SET created_unix = created_unix - 86400 * (id % 7)");
    },
    changed: () => api("PATCH", `${repo}/issues/3`, { state: "closed" }),
  });
  const changeIssues = (method: string, path: string, body: object) => api(method, `${repo}/issues${path}`, body);
  return { port, reset, changeIssues, records: () => select(database, RECORDS) };
}
