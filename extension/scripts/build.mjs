// Builds dist/chrome (the unpacked extension) and dist/admin (the admin page), or only the parts that are named.
import { cp, rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import tailwind from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { build } from "vite";
import { writeLanguages } from "./languages.mjs";
import { notices } from "./notices.mjs";

/** A worker or a page script is one file with no imports. */
function script(entry, fileName) {
  return build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    define: { "import.meta": "{}" },
    build: {
      outDir: "dist/chrome",
      emptyOutDir: false,
      target: "chrome125",
      lib: { entry, name: "errand", formats: ["iife"], fileName: () => fileName },
    },
  });
}

/** A page is its HTML, one script and one style sheet, under names that do not change with their content. */
function htmlPage(name, html, outDir) {
  return build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    root: `src/${name}`,
    base: "./",
    plugins: [react(), tailwind()],
    build: {
      outDir: resolve(outDir),
      emptyOutDir: false,
      target: ["chrome125", "firefox128", "safari17.5"],
      modulePreload: false,
      assetsInlineLimit: 0, // the logo is both an icon and an import, and whichever came first would decide
      chunkSizeWarningLimit: 1200, // read from disk or a LAN, so one file is fine
      rolldownOptions: {
        input: resolve("src", name, html),
        output: { entryFileNames: `${name}.js`, assetFileNames: `${name}[extname]` },
      },
    },
  });
}

const parts = {
  panel: () => htmlPage("panel", "panel.html", "dist/chrome"),
  popup: () => htmlPage("popup", "popup.html", "dist/chrome"),
  admin: () => htmlPage("admin", "index.html", "dist/admin"),
  worker: () => script("src/worker/main.ts", "worker.js"),
  page: () => script("src/page/main.ts", "page.js"),
  pdf: () => script("src/page/pdf.ts", "pdf.js"),
};

const named = process.argv.slice(2);
if (named.length === 0) await rm("dist", { recursive: true, force: true });
await cp("public", "dist/chrome", { recursive: true });
await writeLanguages("dist/chrome");
await writeFile("dist/chrome/NOTICES.txt", await notices());
for (const name of named.length > 0 ? named : Object.keys(parts)) await parts[name]();
