// Builds dist/chrome (the unpacked extension) and dist/admin (the admin page), or only the parts that are named.
import { cp, rm } from "node:fs/promises";
import { build } from "vite";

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

const parts = {
  worker: () => script("src/worker/main.ts", "worker.js"),
  page: () => script("src/page/main.ts", "page.js"),
  pdf: () => script("src/page/pdf.ts", "pdf.js"),
};

const named = process.argv.slice(2);
if (named.length === 0) await rm("dist", { recursive: true, force: true });
await cp("public", "dist/chrome", { recursive: true });
for (const name of named.length > 0 ? named : Object.keys(parts)) await parts[name]();
