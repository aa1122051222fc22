// Everything that the exercises' component imports. web/src/exercises/host.rs declares the other
// side. This file is part of page.js, so it holds only what needs the page's own state.

import { isReloadOf, knownAddress, visit } from "../address";
import { loadScript } from "../assets";
import { parsed, recallInTab, rememberInTab } from "../storage";
import type * as Services from "./services";

export { followAddress, knownAddress } from "../address";

const UNLOADED = "exercises.unloaded";

interface Unloaded {
  state: unknown;
  time: number;
}

export let services: typeof Services | undefined;
let isFirstVisit = true;

export async function loadServices(): Promise<void> {
  try {
    services ??= await loadScript<typeof Services>("exercises/services.js");
  } catch (error) {
    throw Object.assign(error as Error, { reason: "offline" });
  }
}

export const closeServices = (): void => services?.endWorker();
export const abandonCalls = (): void => services?.abandonCalls();

export function followLink(link: string): void {
  location.hash = link;
}

/**
 * A reload takes the address as it is when the reload begins. If the old page changes it after
 * that, the browser drops the history entry's state, and with it the name of the visit. So the old
 * page hands that state on itself.
 */
export function handOnVisit(): void {
  if (location.hash !== knownAddress()) return;
  const unloaded: Unloaded = { state: history.state, time: Date.now() };
  rememberInTab(UNLOADED, JSON.stringify(unloaded));
}

export function nameVisit(): string {
  if (isFirstVisit && !history.state) {
    const unloaded = parsed<Unloaded>(recallInTab(UNLOADED));
    if (unloaded && isReloadOf(unloaded.time)) history.replaceState(unloaded.state, "");
  }
  isFirstVisit = false;
  return visit();
}
