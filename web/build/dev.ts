// `make dev`: serves a quick build of the site from memory, and reloads the page after each edit.
//
// It leaves out what only a release needs: wasm-opt, the single file, the service worker and the package.

import { readdirSync, watch } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { Assets } from "./bundle";
import { siteFiles } from "./release";
import { assembleSite } from "./site";
import { bind, compile, WORKERS } from "./wasm";

const PORT = Number(process.env.PORT ?? 8080);
/** An editor may write several files for one save. */
const SETTLE_MS = 50;
const RELOADER = '<script>new EventSource("edits").onmessage = () => location.reload();</script>';
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

let files: Assets = new Map();
const openPages = new Set<ServerResponse>();
/** The files that have changed since the last build began. */
let edited: string[] = [];
let isBuilding = false;

/** The marker has the questions' wording compiled in. */
const isCompiled = (path: string): boolean => /^core\b|\.(rs|toml)$|questions\.json$/.test(path);

async function build(compiles: boolean): Promise<void> {
  const started = performance.now();
  if (compiles) {
    compile("quick");
    await Promise.all(["page", ...WORKERS].map((name) => bind(name, "quick")));
  }
  const site = await assembleSite();
  files = await siteFiles({ ...site, html: site.html.replace("</head>", `${RELOADER}</head>`) });
  for (const page of openPages) page.write("data: reload\n\n");
  console.log(`Built in ${((performance.now() - started) / 1000).toFixed(1)} s: http://127.0.0.1:${PORT}/`);
}

async function noteEdit(path: string): Promise<void> {
  edited.push(path);
  if (isBuilding) return;
  isBuilding = true;
  while (edited.length > 0) {
    await pause(SETTLE_MS);
    const compiles = edited.some(isCompiled);
    edited = [];
    // After a mistake the last good build stays up, and the next edit tries again.
    await build(compiles).catch((error: Error) => console.error(error.message));
  }
  isBuilding = false;
}

const watched = new Set<string>();

/** Node's own recursive watch loses a file that an editor saves by renaming, so each folder is watched. */
function watchFolders(root: string): void {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true });
  const folders = entries
    .filter((entry) => entry.isDirectory())
    .map((entry) => join(entry.parentPath, entry.name));
  for (const folder of [root, ...folders]) {
    if (watched.has(folder)) continue;
    watched.add(folder);
    watch(folder, (event, name) => {
      if (event === "rename") watchFolders(root);
      noteEdit(join(folder, name ?? ""));
    });
  }
}

createServer((request, response) => {
  const path = new URL(request.url ?? "", "http://localhost").pathname.slice(1) || "index.html";
  const content = files.get(path);
  if (path === "edits") {
    response.writeHead(200, { "Content-Type": "text/event-stream" }).flushHeaders();
    openPages.add(response);
    response.on("close", () => openPages.delete(response));
  } else if (content === undefined) {
    response.writeHead(404).end();
  } else {
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] }).end(content);
  }
}).listen(PORT, "127.0.0.1");

for (const root of ["core", "web", "static"]) watchFolders(root);
watch(".", (_, name) => {
  if (name === "index.html" || name === "Cargo.toml") noteEdit(name);
});
await noteEdit("Cargo.toml");
