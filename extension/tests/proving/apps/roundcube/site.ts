// Roundcube on Dovecot, which must be started as root. There is no SMTP server, so no mail can leave.
import { chownSync, copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { freePort, install, NOBODY, type Place, run } from "../../ground/place";
import { type Data, PASSWORD, type Records, USER } from "../../ground/types";

const dovecot = (place: Place, port: number) => `
base_dir = ${place.path("run")}
state_dir = ${place.path("run")}
log_path = /dev/stderr
protocols = imap
listen = 127.0.0.1
ssl = no
disable_plaintext_auth = no
mail_location = maildir:~/Maildir
mail_fsync = never
passdb {
  driver = passwd-file
  args = ${place.path("users")}
}
userdb {
  driver = static
  args = uid=${NOBODY} gid=${NOBODY} home=${place.path("home")}
}
service imap-login {
  inet_listener imap {
    port = ${port}
  }
}
`;

const roundcube = (place: Place, imap: number) => `<?php $config = [
  'db_dsnw' => 'sqlite:///${place.path("site.db")}?mode=0646',
  'imap_host' => '127.0.0.1:${imap}',
  'smtp_host' => '',
  'des_key' => '0123456789abcdef01234567',
  'plugins' => [],
  'skin' => 'elastic',
  'enable_spellcheck' => false,
  'mail_pagesize' => 20,
  'session_lifetime' => 600,
  'log_dir' => '${place.folder}',
  'temp_dir' => '${place.folder}',
];`;

export interface Mail {
  sender: string;
  subject: string;
  /** The name of an attachment, which holds "This is" and the subject. */
  file?: string;
  /** How many spaces follow that. */
  padding?: number;
}

export async function startRoundcube(place: Place) {
  const root = await install("roundcube");
  const imap = await freePort();
  mkdirSync(place.path("home"));
  chownSync(place.path("home"), NOBODY, NOBODY);
  writeFileSync(place.path("users"), `${USER}:{PLAIN}${PASSWORD}\n`);
  writeFileSync(place.path("dovecot.conf"), dovecot(place, imap));
  await place.serve(imap, ["dovecot", "-F", "-c", place.path("dovecot.conf")]);

  const port = await freePort();
  for (const name of ["defaults.inc.php", "mimetypes.php"]) copyFileSync(`/etc/roundcube/${name}`, place.path(name));
  writeFileSync(place.path("config.inc.php"), roundcube(place, imap));
  const env = { ...process.env, ROUNDCUBE_CONFIG_DIR: `${place.folder}/`, PHP_CLI_SERVER_WORKERS: "3" };
  const php = ["php", "-d", "opcache.enable_cli=1", "-S", `127.0.0.1:${port}`, "-t", `${root}/public_html`];
  await place.serve(port, php, { env });

  const script = fileURLToPath(new URL("mails.py", import.meta.url));
  const mails = (...wish: string[]) => run("python3", [script, String(imap), USER, PASSWORD, ...wish]);
  return {
    port,
    reset: async (data: Data) => void (await mails(data)),
    deliver: (arriving: Mail[]) => mails("deliver", JSON.stringify(arriving)),
    records: async (): Promise<Records> => JSON.parse(await mails("records")),
  };
}
