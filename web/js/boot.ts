// The script at the top of index.html. It picks the language and theme before anything is painted, fetches the
// page and the parts of the first route side by side, and shows their progress until the page takes over.

import { loadScript } from "./assets";
import { engineOf } from "./engines";
import type * as Launcher from "./launch";
import { routeOf } from "./link";
import { download } from "./loading/downloads";
import { findTerms, loadParts } from "./loading/parts";
import { RETRY, showCard, showFailure, standby } from "./loading/standby";
import { cardPicture, homePage, keepWelcome } from "./loading/welcome";
import { applyPreferences } from "./preferences";
import "./search/lazy";

/** The first lab has the network to itself for at least this long. */
const KEEP_AFTER_MS = 2000;
const PAGE_WASM = "page.wasm";

const root = document.documentElement;
/** In lockstep.html, the assets are inside the page, and a script before this one finds them. */
const isHosted = !globalThis.locateLockstepAsset;
globalThis.locateLockstepAsset ??= async (path) => new URL(`${ASSETS}/${path}`, document.baseURI).href;

const parsed = new Promise((done) => addEventListener("DOMContentLoaded", done)).then(keepWelcome);
/** The user may move on, or ask for another try, while an attempt is under way. Only the latest goes on. */
let attempts = 0;

/** The folder of assets that a route needs. The pages that are no lab have folders of their own names. */
function folderOf(route: string): string {
  const page = route.toLowerCase() || "home";
  const isPage = `${page}/en.json` in PART_SIZES && !(`${page}/engine.wasm` in PART_SIZES);
  return isPage ? page : engineOf(route);
}

async function attempt(): Promise<void> {
  const turn = ++attempts;
  const route = routeOf(location.hash);
  const folder = folderOf(route);
  const language = applyPreferences();
  root.dataset.welcome = route ? "standby" : "home";
  parsed.then(() => showCard(route));

  const launcher = loadScript<typeof Launcher>("page.js");
  const parts = await loadParts(folder, language, { path: PAGE_WASM, script: launcher });
  await parsed;
  if (turn !== attempts) return;

  removeEventListener("hashchange", tryToStart);
  removeEventListener(RETRY, tryToStart);
  const { launch } = await launcher;
  const loader = { loadParts, standby, homePage, cardPicture, findTerms };
  await launch({ wasm: await download(PAGE_WASM).bytes, folder, language, parts, loader }).catch(refuse);
  keepOffline();
}

/** The page has arrived whole but cannot start, so the browser is too old for it. Only a reload tries again. */
function refuse(error: unknown): never {
  root.dataset.welcome = "standby";
  showFailure("failed", { needsReload: true });
  throw error;
}

/** A reader of someone else's page has not asked for the whole product. */
function keepOffline(): void {
  if (isHosted && parent === window)
    setTimeout(() => loadScript("offline.js").catch(console.warn), KEEP_AFTER_MS);
}

function tryToStart(): void {
  attempt().catch(console.error);
}

addEventListener("hashchange", tryToStart);
addEventListener(RETRY, tryToStart);
tryToStart();
