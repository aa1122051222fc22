// Work is written to storage at each key. Only a text so long that this would be felt waits for a moment, and never
// past the time when the page is left or hidden.

/** A link, and the edits that it does not hold yet. */
export interface State {
  link: string;
  edits: { key: string; value?: string }[];
}

/** A browser stores this many characters in about a millisecond. */
const QUICK_LENGTH = 100_000;
const WAIT_MS = 300;

const waiting = new Map<string, () => void>();
let timer: number | undefined;

export function lengthOf({ link, edits }: State): number {
  return edits.reduce((length, { value }) => length + (value?.length ?? 0), link.length);
}

/** Calls `store` now, and returns true, or else soon. A later write under the same name takes this one's place. */
export function write(name: string, length: number, store: () => void): boolean {
  cancelWrite(name);
  if (length <= QUICK_LENGTH) {
    store();
    return true;
  }
  waiting.set(name, store);
  timer ??= window.setTimeout(flushWrites, WAIT_MS);
  return false;
}

export function cancelWrite(name: string): void {
  waiting.delete(name);
}

export function flushWrites(): void {
  clearTimeout(timer);
  timer = undefined;
  if (waiting.size === 0) return;
  for (const store of waiting.values()) store();
  waiting.clear();
  dispatchEvent(new Event("lockstep:stored"));
}

addEventListener("pagehide", flushWrites);
document.addEventListener("visibilitychange", flushWrites);
