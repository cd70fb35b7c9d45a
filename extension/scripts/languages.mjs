// Writes Chrome's _locales and the words of notifications from src/i18n/languages.
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { runnerImport } from "vite";

export async function writeLanguages(folder) {
  // Or else runnerImport sets it to development, and the bundles that follow get React's development build.
  process.env.NODE_ENV ??= "production";
  const { module } = await runnerImport("./src/i18n/files.ts");
  for (const [name, content] of Object.entries(module.filesOf())) {
    const path = join(folder, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, `${JSON.stringify(content, null, 2)}\n`);
  }
}
