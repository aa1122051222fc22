// Keeps the site for use offline, one cache a release.
//
// Only index.html names a folder of assets, and a folder never changes, so no page can meet two releases. A new
// release waits until the last page of the old one has closed, and only then deletes the old one's cache.

export interface Extendable extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface Events {
  install: Extendable;
  activate: Extendable;
  message: Extendable & { data: string[] };
  fetch: Extendable & { request: Request; respondWith(response: Promise<Response>): void };
}

/** TypeScript's own types for a service worker cannot share a project with those of a page. */
const worker = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  navigator: { connection?: { saveData: boolean } };
  addEventListener<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): void;
};

/** How long a visit waits for a newer index.html before it takes the kept one. */
const PATIENCE_MS = 2500;

const { scope } = worker.registration;
/** Several sites may share an origin. */
const PREFIX = `lockstep ${scope} `;
const CACHE = PREFIX + RELEASE;
const INDEX = `${scope}index.html`;
const FILES = ASSET_PATHS.map((path) => `${scope}${ASSETS}/${path}`);

async function otherCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
}

/** Some hosts answer for a missing file with their front page. */
function isSound(url: string, { status, headers }: Response): boolean {
  return status === 200 && (url.endsWith(".html") || !headers.get("Content-Type")?.includes("text/html"));
}

async function download(url: string): Promise<Response> {
  const response = await fetch(url, { cache: url === INDEX ? "no-cache" : "default", priority: "low" });
  if (!isSound(url, response)) throw new Error(`${url}: ${response.status}`);
  if (url !== INDEX) return response;
  const html = await response.text();
  if (!html.includes(ASSETS)) throw new Error(`${url} belongs to another release.`);
  // A response that was redirected cannot answer a visit.
  return new Response(html, response);
}

/** One file at a time, to leave room for the page. What arrives is kept, so a later try goes on from there. */
async function keep(urls: string[]): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const url of urls)
    if (!(await cache.match(url, { ignoreVary: true }))) await cache.put(url, await download(url));
}

/** Whatever worked offline before an update must work after it. */
async function keptBefore(): Promise<string[]> {
  const pathOf = (url: string): string => url.slice(url.indexOf("/", scope.length));
  const requests = await Promise.all(
    (await otherCaches()).map(async (name) => (await caches.open(name)).keys()),
  );
  const assets = requests.flat().filter((request) => request.url !== INDEX);
  const paths = new Set(assets.map((request) => pathOf(request.url)));
  const same = FILES.filter((url) => paths.has(pathOf(url)));
  // A file that this release lacks may have moved into any of its others.
  return same.length < paths.size ? FILES : same;
}

async function visit(request: Request): Promise<Response> {
  const fresh = fetch(request);
  const kept = await caches.match(INDEX, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return fresh;
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([
    fresh.then((response) => (response.status < 400 ? response : kept)).catch(() => kept),
    late,
  ]);
}

async function asset(event: Events["fetch"]): Promise<Response> {
  const { url } = event.request;
  const kept = await caches.match(url, { ignoreVary: true });
  // The page asks for a reload when it has found a copy to be cut short.
  if (kept && event.request.cache !== "reload") return kept;
  const response = await fetch(event.request);
  if (FILES.includes(url) && isSound(url, response)) {
    const copy = response.clone();
    event.waitUntil(caches.open(CACHE).then((cache) => cache.put(url, copy)));
  }
  return response;
}

worker.addEventListener("install", (event) => {
  event.waitUntil(keptBefore().then((urls) => keep([INDEX, ...urls])));
});

worker.addEventListener("activate", (event) => {
  const forget = async (): Promise<unknown> =>
    worker.registration.installing ?? Promise.all((await otherCaches()).map((name) => caches.delete(name)));
  event.waitUntil(forget().then(() => worker.clients.claim()));
});

// A page that has become usable lists what it has loaded. That comes first, from the browser's own cache.
worker.addEventListener("message", (event) => {
  const used = FILES.filter((url) => event.data.includes(url));
  const rest = worker.navigator.connection?.saveData ? [] : FILES;
  event.waitUntil(keep([INDEX, ...used, ...rest]).catch(console.warn));
});

worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const address = url.replace(/[?#].*/s, "");
  if (method !== "GET") return;
  if (mode === "navigate" && (address === scope || address === INDEX))
    event.respondWith(visit(event.request));
  else if (address.startsWith(`${scope}assets-`)) event.respondWith(asset(event));
});
