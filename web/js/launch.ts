// page.js: it starts the worker and the Yew page from what boot.ts has fetched.

import init, { start } from "lockstep:page";
import { followAddress } from "./address";
import { loadScript } from "./assets";
import type * as Framed from "./embed/framed";
import { port } from "./embed/port";
import { useEngine } from "./engine";
import { type Loader, takeOver } from "./loading/handover";
import type { Parts } from "./loading/parts";
import { divertPastes } from "./paste";
import { applyPreferences, dark } from "./preferences";
import "./screen/clicker";
import "./screen/cursor";
import "./screen/dividers";
import "./screen/menus";
import "./screen/outline";
import "./screen/tabs";

interface Arrival {
  wasm: ArrayBuffer;
  /** The folder and the language that `parts` are from. */
  folder: string;
  language: string;
  parts: Parts;
  loader: Loader;
}

/** The bridge to the page around this one is fetched beside the wasm. */
const framed = parent === window ? undefined : loadScript<typeof Framed>("framed.js");

export async function launch({ wasm, folder, language, parts, loader }: Arrival): Promise<void> {
  takeOver(loader);
  useEngine(parts.engine);
  document.head.append(Object.assign(document.createElement("style"), { textContent: STYLES }));
  await init({ module_or_path: wasm });
  (await framed)?.start(port);

  // web/src/form reads `whole` in place of the field's value.
  divertPastes((field, whole) =>
    field.dispatchEvent(Object.assign(new Event("change", { bubbles: true }), { whole })),
  );
  followAddress();
  addEventListener("hashchange", followAddress);
  dark.addEventListener("change", applyPreferences);
  delete document.documentElement.dataset.welcome;
  // The home page is moved into the live one, and a search that is being typed there would lose the focus.
  const focused = document.activeElement as HTMLElement | null;
  start(document.getElementById("app") as Element, folder, language, parts.templates);
  setTimeout(() => focused?.closest(".home") && focused.focus({ preventScroll: true }));
}
