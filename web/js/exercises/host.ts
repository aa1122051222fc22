// Everything that the exercises' component imports. web/src/exercises/host.rs declares the other
// side. This file is part of page.js, so it holds only what needs the page's own state.

import { isReloadOf, knownAddress, visit } from "../address";
import { loadScript } from "../assets";
import { parsed, recallInTab, rememberInTab } from "../storage";
import type * as Services from "./services";

export { followAddress } from "../address";

const UNLOADED = "exercises.unloaded";

interface Unloaded {
  state: unknown;
  time: number;
}

let loaded: typeof Services | undefined;
/** How many of the exercises' components are on the page. */
let components = 0;
let isFirstVisit = true;

/** The page's module binds its imports as it starts, so these functions stand in for the services. */
export const services = new Proxy(
  {},
  {
    get(_, name: keyof typeof Services) {
      return (...args: unknown[]): unknown => Reflect.apply((loaded as typeof Services)[name], null, args);
    },
  },
);

export async function loadServices(): Promise<void> {
  try {
    loaded ??= await loadScript<typeof Services>("exercises/services.js");
  } catch (error) {
    throw Object.assign(error as Error, { reason: "offline" });
  }
}

export const abandonCalls = (): void => loaded?.abandonCalls();

export function enter(): void {
  components += 1;
}

/** A link from one view to another replaces the component, and its successor takes the idle worker over. */
export function leave(): void {
  components -= 1;
  abandonCalls();
  setTimeout(() => {
    if (components === 0) loaded?.endWorker();
  });
}

export const isAtKnownAddress = (): boolean => location.hash === knownAddress();

export function followLink(link: string): void {
  location.hash = link;
}

/**
 * A reload takes the address as it is when the reload begins. If the old page changes it after
 * that, the browser drops the history entry's state, and with it the name of the visit. So the old
 * page hands that state on itself.
 */
export function handOnVisit(): void {
  if (!isAtKnownAddress()) return;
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
