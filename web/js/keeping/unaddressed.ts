// The address lags behind the form: the engine writes the links, and browsers ration changes of address. Until it has
// caught up, the tab's session storage holds the newer state beside the stale address, for a reload or for Back to find.

import { isReloadOf, knownAddress, visit, watchAddress } from "../address";
import { routeOf } from "../link";
import { parsed, recallInTab, rememberInTab } from "../storage";
import { flushWrites, lengthOf, type State, write } from "./writes";

interface Unaddressed extends State {
  address: string;
  /** A link that is followed to the same address is another visit, and opens as it is written. */
  visit: string;
  /** When the page was unloaded at that address, in milliseconds since 1970. */
  unloadedAt?: number;
}

/** `undefined` until the user has changed something at this address. */
let state: (State & { visit: string }) | undefined;
let isAtFirstAddress = true;
/** The visit that the page is showing. The browser moves on to the next a moment before it says so. */
let shownVisit = "";

const keyOf = (address: string): string => `unaddressed.${routeOf(address)}`;
const readKept = (): Unaddressed | null | undefined => parsed(recallInTab(keyOf(location.hash)));

/** Whether the address has caught up: it starts with the link, and no edit is left over. */
function isAddressed({ address, link, edits }: Unaddressed): boolean {
  return edits.length === 0 && `${address}&`.startsWith(`${link}&`);
}

/** If the tab refuses it, the draft in local storage is still offered, and the page says so if that has failed too. */
function store(unaddressed: Unaddressed): void {
  const isNeeded = !isAddressed(unaddressed) || unaddressed.unloadedAt !== undefined;
  rememberInTab(keyOf(unaddressed.address), JSON.stringify(isNeeded ? unaddressed : null));
}

function update(): void {
  if (!state) return;
  const unaddressed = { ...state, address: knownAddress() };
  write("unaddressed", lengthOf(state), () => store(unaddressed));
}

export function keepUnaddressed(newest: State): void {
  if (location.hash === knownAddress()) shownVisit = visit();
  state = { ...newest, visit: shownVisit };
  update();
}

/** The address at which this tab last kept a state of the present lab, if it has kept one. */
export function lastKeptAt(): string | undefined {
  flushWrites();
  return readKept()?.address;
}

/**
 * The state that this tab had reached when it left the present address, if that never made it into the address.
 * `isHere` says whether `lastKeptAt` differs from the present address only in how the lab is shown.
 */
export function recallUnaddressed(isHere: boolean): State | undefined {
  // The visit gets its name now, so that a reload in the middle of the first edit cannot miss it.
  shownVisit = visit();
  const kept = readKept();
  if (!kept) return undefined;
  // An address that holds the state also holds the step.
  if (isHere && isAddressed(kept)) return undefined;
  // A reload takes the address as it is when the reload begins, but the old page goes on changing it until the new one
  // arrives. So the state in which the old page ended counts, whatever address it had by then.
  const wasReloaded = isAtFirstAddress && isReloadOf(kept.unloadedAt);
  return wasReloaded || (isHere && kept.visit === shownVisit) ? kept : undefined;
}

watchAddress(update);
addEventListener("hashchange", () => {
  state = undefined;
  isAtFirstAddress = false;
});
addEventListener("pagehide", () => {
  if (state) store({ ...state, address: knownAddress(), unloadedAt: Date.now() });
});
