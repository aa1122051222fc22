// The script at the top of index.html. It picks the language and theme before anything is painted, and then
// fetches all the parts of one edition side by side.

import { isHome } from "./address";
import { fetchAsset, loadScript } from "./assets";
import { COMPANIONS, type Companion, engineOf, labOf, needsSimd } from "./engines";
import type * as Launcher from "./launch";
import { applyPreferences } from "./preferences";
import { illustrate, keepHomePages } from "./screen/home";

const root = document.documentElement;
const edition = engineOf(labOf(location.hash));
const companionOf = (link: string): string | undefined => COMPANIONS.find((name) => name === labOf(link));
const companion = companionOf(location.hash);
/** In lockstep.html, the assets are inside the page, and a script before this one finds them. */
const hosted = !globalThis.locateLockstepAsset;
globalThis.locateLockstepAsset ??= async (path) => new URL(`${ASSETS}/${path}`, document.baseURI).href;
const fetchPart = (name: string): Promise<Response> => fetchAsset(`${edition}/${name}`);
/** The first lab has the network to itself for at least this long. */
const KEEP_AFTER_MS = 2000;
const UNSUPPORTED = new Error("This browser lacks WebAssembly SIMD.");

function greet(): string {
  root.dataset.standby = isHome() ? "home" : "loading";
  return applyPreferences();
}

// The address is the whole state, so a reload is all that it takes to change edition.
addEventListener("hashchange", (event) => {
  if (companionOf(location.hash) !== companion || engineOf(labOf(location.hash)) !== edition) {
    event.stopImmediatePropagation();
    location.reload();
  }
});

async function fetchEngine(): Promise<ArrayBuffer> {
  const response = await fetchPart("engine.wasm");
  const wasm = await response.arrayBuffer();
  // A network that wants a login, and some hosts, answer with a page of their own.
  if (new Uint8Array(wasm)[0] !== 0) throw new Error(`${response.url} is not WebAssembly.`);
  if (needsSimd(edition) && !WebAssembly.validate(wasm)) throw UNSUPPORTED;
  return wasm;
}

async function boot(): Promise<void> {
  const language = greet();
  addEventListener("hashchange", greet);
  const page = fetchAsset("page.wasm");
  const [{ launch }, engine, templates] = await Promise.all([
    loadScript<typeof Launcher>("page.js"),
    fetchEngine(),
    fetchPart(`${language}.json`).then((response) => response.json()),
    page,
    new Promise((parsed) => addEventListener("DOMContentLoaded", parsed))
      .then(keepHomePages)
      .then(() => illustrate(language)),
  ]);
  await launch({ page, engine, language, templates });
  removeEventListener("hashchange", greet);
  delete root.dataset.standby;
}

async function bootCompanion(): Promise<void> {
  greet();
  const [page] = await Promise.all([
    loadScript<Companion>(`${companion}/page.js`),
    new Promise((parsed) => addEventListener("DOMContentLoaded", parsed)),
  ]);
  await page.start(document.getElementById("app") as Element);
  delete root.dataset.standby;
}

/** A reader of someone else's page has not asked for the whole product. */
function keepOffline(): void {
  if (hosted && parent === window)
    setTimeout(() => loadScript("offline.js").catch(console.warn), KEEP_AFTER_MS);
}

function fail(error: unknown): void {
  root.dataset.standby = error === UNSUPPORTED ? "unsupported" : "failed";
  console.error(error);
  // A frame has no reload button. A lesson's next stop changes its address.
  for (const event of ["hashchange", "online"]) addEventListener(event, () => location.reload());
}

(companion ? bootCompanion() : boot()).then(keepOffline, fail);
