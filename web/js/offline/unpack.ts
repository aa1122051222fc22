// The first script of lockstep.html. It unpacks each asset when that is first asked for.

import { PART, START } from "./single-file";

const TYPES: Record<string, string> = {
  js: "text/javascript",
  wasm: "application/wasm",
  json: "application/json",
  css: "text/css",
  svg: "image/svg+xml",
  html: "text/html",
};

const start = document.querySelector<HTMLMetaElement>(`meta[name="${START}"]`)?.content;
if (start && !location.hash) {
  const site = location.href.replace(/#$/, "");
  history.replaceState(null, "", site + start);
}

/** The packed assets by their paths, once the whole file has been read. */
const parts = new Promise<Map<string, HTMLScriptElement>>((resolve) =>
  addEventListener("DOMContentLoaded", () => {
    const untouched = document.documentElement.cloneNode(true) as Element;
    globalThis.lockstepSource = () => `<!doctype html>${untouched.outerHTML}`;
    const scripts = Array.from(document.querySelectorAll<HTMLScriptElement>(`script[type="${PART}"]`));
    resolve(new Map(scripts.map((script) => [script.dataset.path ?? "", script])));
  }),
);

async function unpack(path: string): Promise<string> {
  const part = (await parts).get(path);
  if (!part) throw new Error(`This file lacks ${path}. It may have been cut short.`);
  const packed = await fetch(`data:;base64,${part.text}`);
  const headers = { "Content-Type": TYPES[path.replace(/.*\./, "")] ?? "application/octet-stream" };
  const content = new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")), { headers });
  return URL.createObjectURL(await content.blob());
}

const unpacked = new Map<string, Promise<string>>();

globalThis.locateLockstepAsset = (path) => {
  const address = unpacked.get(path) ?? unpack(path);
  unpacked.set(path, address);
  return address;
};
