// `make dev`: serves a quick build of the site from memory, and reloads the page after each edit.
//
// It leaves out what only a release needs: wasm-opt, the single file, the service worker and the package.
// The table of labs and the lessons are read once, so the Makefile has tsx restart this when they change.

import { createServer, type ServerResponse } from "node:http";
import { extname } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { watch } from "chokidar";
import type { Assets } from "./bundle";
import { siteFiles } from "./release";
import { assembleSite } from "./site";
import { bind, compile, WORKERS } from "./wasm";

const PORT = Number(process.env.PORT ?? 8080);
/** An editor may write several files for one save. */
const SETTLE_MS = 50;
/** The page reloads when it is told to, and when it finds the server again after a restart. */
const RELOADER = `<script>{
  const edits = new EventSource("edits");
  edits.onmessage = () => location.reload();
  edits.onerror = () => (edits.onopen = edits.onmessage);
}</script>`;
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

let files: Assets = new Map();
const openPages = new Set<ServerResponse>();
/** A file has changed since the last build began. */
let isStale = false;
/** Rust has changed since the last compilation that succeeded. */
let needsCompiling = false;
let isBuilding = false;

/** The marker has the questions' wording compiled in. */
const isCompiled = (path: string): boolean => /^core\b|\.(rs|toml)$|questions\.json$/.test(path);

async function build(): Promise<void> {
  const started = performance.now();
  if (needsCompiling) {
    compile("quick");
    needsCompiling = false;
    await Promise.all(["page", ...WORKERS].map((name) => bind(name, "quick")));
  }
  const site = await assembleSite();
  files = await siteFiles({ ...site, html: site.html.replace("</head>", `${RELOADER}</head>`) });
  for (const page of openPages) page.write("data: reload\n\n");
  console.log(`Built in ${((performance.now() - started) / 1000).toFixed(1)} s: http://127.0.0.1:${PORT}/`);
}

async function noteEdit(path: string): Promise<void> {
  isStale = true;
  needsCompiling ||= isCompiled(path);
  if (isBuilding) return;
  isBuilding = true;
  while (isStale) {
    await pause(SETTLE_MS);
    isStale = false;
    // After a mistake the last good build stays up, and the next edit tries again.
    await build().catch((error: Error) => console.error(error.message));
  }
  isBuilding = false;
}

const server = createServer((request, response) => {
  const path = new URL(request.url ?? "", "http://localhost").pathname.slice(1) || "index.html";
  const content = files.get(path);
  if (path === "edits") {
    response.writeHead(200, { "Content-Type": "text/event-stream" }).write("retry: 200\n\n");
    openPages.add(response);
    response.on("close", () => openPages.delete(response));
  } else if (content === undefined) {
    response.writeHead(404).end();
  } else {
    response
      .writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" })
      .end(content);
  }
});

const sources = watch(["core", "web", "static", "index.html", "Cargo.toml"], { ignoreInitial: true });
sources.on("all", (_, path) => noteEdit(path));
await noteEdit("Cargo.toml");
server.listen(PORT, "127.0.0.1");
