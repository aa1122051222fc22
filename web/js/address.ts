// The address bar. Browsers refuse or ignore more than about ten changes a second, kept up, so a fast run
// spends a small allowance and then updates the address a few times a second.

/** This many changes may be made at once. One more is allowed after each `REFILL_MS`. */
const BURST = 25;
const REFILL_MS = 400;
/** To write a longer address takes several frames, so it waits for a pause. */
const QUICK_LENGTH = 100_000;
/** Browsers blur their clocks, so two times may be this far out of order. */
const CLOCK_SLACK_MS = 200;

let allowance = BURST;
let refilledAt = 0;
/** The write that has been put off. */
let deferred: { link: string; timer: number } | undefined;
/** The address that the page knows about. The browser changes its own a moment before it says so. */
let known = "";
let written: (() => void) | undefined;

/** Call it when the user has changed the address. A write for the place that they left must not land on it. */
export function followAddress(): void {
  cancelDeferred();
  known = location.hash;
}

/**
 * Names this visit to the address. A reload, Back and Forward find the same name again, as do the addresses that the page
 * writes meanwhile. A link that is followed gets a new one, even if it leads to the same address.
 */
export function visit(): string {
  if (typeof history.state?.visit !== "string") {
    try {
      history.replaceState({ visit: Math.random().toString(36).slice(2) }, "");
    } catch {
      // The browser has had too many changes of address just now.
    }
  }
  return history.state?.visit ?? "";
}

/**
 * Whether this page is the reload of one that was unloaded at this time. A frame never says so, since all the
 * frames of a tab share its storage, and the time may be another's.
 */
export function isReloadOf(unloadedAt: number | undefined): boolean {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const wasUnloadedForThis =
    unloadedAt !== undefined && unloadedAt >= performance.timeOrigin - CLOCK_SLACK_MS;
  return parent === window && arrival?.type === "reload" && wasUnloadedForThis;
}

export function knownAddress(): string {
  return known;
}

/** `listener` is called whenever the page itself has changed the address. */
export function watchAddress(listener: () => void): void {
  written = listener;
}

/** The address from its `#` on, as it will be once any write that was put off has been made. */
export function readAddress(): string {
  return deferred?.link ?? location.hash;
}

export function fullAddress(link: string): string {
  return location.href.replace(/#.*/s, "") + link;
}

/** With `push`, the link becomes a new entry in the history. Otherwise it may be put off for a moment. */
export function writeAddress(link: string, push: boolean, waited = false): void {
  const unwritten = cancelDeferred();
  // The user has gone elsewhere, and the page has yet to hear of it.
  if (location.hash !== known) return;
  const now = performance.now();
  allowance = Math.min(BURST, allowance + (now - refilledAt) / REFILL_MS);
  refilledAt = now;
  if (push) {
    if (unwritten) change("replaceState", unwritten);
    change("pushState", link);
  } else if (allowance >= 1 && (waited || link.length <= QUICK_LENGTH)) {
    change("replaceState", link);
  } else {
    deferred = { link, timer: window.setTimeout(() => writeAddress(link, false, true), REFILL_MS) };
  }
}

function change(method: "pushState" | "replaceState", link: string): void {
  if (link === location.hash) return;
  allowance -= 1;
  try {
    history[method](history.state, "", fullAddress(link));
    known = location.hash;
    written?.();
  } catch (error) {
    // The address is too long for this browser. The form still holds the text.
    console.warn(error);
  }
}

function cancelDeferred(): string | undefined {
  const link = deferred?.link;
  clearTimeout(deferred?.timer);
  deferred = undefined;
  return link;
}
