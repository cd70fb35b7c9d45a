// Serves each file of pages/ as a page, bundled when it is first asked for.
import { existsSync } from "node:fs";
import { extname, join, resolve } from "node:path";
import { build, type OutputFile } from "esbuild";
import { serve } from "../../rig/servers";

const PAGES = resolve(import.meta.dirname, "../pages");
const TYPES: Record<string, string> = { ".js": "text/javascript", ".css": "text/css" };
const ASSETS = [".woff", ".woff2", ".ttf", ".eot", ".svg", ".png", ".gif"];

async function bundle(page: string): Promise<OutputFile[]> {
  const source = [".ts", ".tsx"].map((ending) => join(PAGES, page + ending)).find(existsSync);
  if (!source) throw new Error(`There is no page for the cases of ${page}. Add pages/${page}.ts.`);
  const { outputFiles } = await build({
    entryPoints: [source],
    bundle: true,
    write: false,
    outdir: "/",
    format: "esm",
    jsx: "automatic",
    define: { "process.env.NODE_ENV": '"production"', global: "window" },
    loader: Object.fromEntries(ASSETS.map((ending) => [ending, "file"])),
    logLevel: "error",
  });
  return outputFiles;
}

const html = (page: string) => `<!doctype html><html lang="en"><meta charset="utf-8"><title>Widget</title>
<link rel="stylesheet" href="/${page}.css"><style>main{padding:2rem}</style><body><script type="module" src="/${page}.js"></script>`;

export async function startSite() {
  const files = new Map<string, Uint8Array | string>();
  const server = await serve((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://site");
    const body = files.get(pathname);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(pathname)] ?? "text/html" }).end(body);
  });

  async function addressOf(page: string, widget: string): Promise<string> {
    const path = `/${page}.html`;
    if (!files.has(path)) for (const file of await bundle(page)) files.set(file.path, file.contents);
    files.set(path, html(page));
    return `${server.url}${path}?${new URLSearchParams({ widget })}`;
  }

  return { addressOf, close: server.close };
}
