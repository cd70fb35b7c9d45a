import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { freePort, install, type Place, run } from "../../ground/place";
import { type Data, OTHER_USER, PASSWORD, type Records, type Site, USER } from "../../ground/types";

const settings = (data: string) => `<?php
$conf['savedir'] = '${data}';
$conf['updatecheck'] = 0;
$conf['dnslookups'] = 0;
$conf['useacl'] = 1;
$conf['superuser'] = '@admin';
`;

const rates = (data: Data) => `====== Rates ======
| Day rate | ${data === "changed" ? 490 : 590} EUR |
| Night rate | ${data === "grown" ? 820 : 790} EUR |

===== Files =====
${data === "grown" ? "  * {{:agenda.zip|Agenda}}\n  * {{:stock.zip|Prices abroad}}" : ""}
  * {{:prices.zip|Prices}}
  * {{:stock.zip|Stock}}
`;

export async function startDokuWiki(place: Place): Promise<Site> {
  const wiki = place.path("wiki");
  const folder = `${wiki}/data`;
  await run("cp", ["-rL", await install("dokuwiki"), wiki]);
  await run("cp", ["-rL", "/etc/dokuwiki/.", `${wiki}/conf`]);
  await run("cp", ["-rL", "/var/lib/dokuwiki/data", place.path("empty")]);
  // Debian's preload points at the system's own settings.
  rmSync(`${wiki}/inc/preload.php`);
  writeFileSync(`${wiki}/conf/local.php`, settings(folder));
  writeFileSync(`${wiki}/conf/wordblock.local.conf`, "cheap-pills\n");
  for (const name of ["acl", "users"]) rmSync(`${wiki}/conf/${name}.auth.php`, { force: true });
  writeFileSync(`${wiki}/conf/acl.auth.php`, "* @ALL 0\n* @user 16\nlocked @user 1\n");
  const hash = await run("php", ["-r", `echo password_hash("${PASSWORD}", PASSWORD_BCRYPT, ["cost" => 4]);`]);
  for (const name of [USER, OTHER_USER]) {
    appendFileSync(`${wiki}/conf/users.auth.php`, `${name}:${hash}:${name}:${name}@example.test:user\n`);
  }
  cpSync(place.path("empty"), folder, { recursive: true });

  const port = await freePort();
  const flags = ["display_errors=0", "opcache.enable_cli=1", `session.save_path=${place.folder}`];
  const php = ["php", ...flags.flatMap((flag) => ["-d", flag]), "-S", `127.0.0.1:${port}`, "-t", wiki];
  await place.serve(port, php, { env: { ...process.env, PHP_CLI_SERVER_WORKERS: "3" } });

  async function reset(data: Data): Promise<void> {
    for (const name of ["pages", "meta", "attic", "locks", "media", "index"]) {
      rmSync(`${folder}/${name}`, { recursive: true, force: true, maxRetries: 5 });
      mkdirSync(`${folder}/${name}`);
    }
    // Drafts and rendered pages go. The compiled styles and scripts, which are slow to make, stay.
    await run("find", [`${folder}/cache`, "-type", "f", "!", "-name", "*.css", "!", "-name", "*.js", "-delete"]);
    writeFileSync(`${folder}/pages/rates.txt`, rates(data));
    for (const name of ["agenda", "prices", "stock"]) writeFileSync(`${folder}/media/${name}.zip`, `This is ${name}`);
    if (data === "grown") for (const n of [1, 2, 3]) writeFileSync(`${folder}/pages/old${n}.txt`, "Notes, minutes100");
  }

  async function records(): Promise<Records> {
    const pages = readdirSync(`${folder}/pages`).map((file) => {
      const page = file.replace(/\.txt$/, "");
      const log = `${folder}/meta/${page}.changes`;
      const [, , , , author = "", summary = ""] = existsSync(log) ? readFileSync(log, "utf8").split("\t") : [];
      return [page, { page, text: readFileSync(`${folder}/pages/${file}`, "utf8"), summary, author }];
    });
    return Object.fromEntries(pages);
  }
  return { port, reset, records };
}
