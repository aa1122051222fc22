// How the exercises store what is typed: as text or JSON, under short names, until someone clears
// the computer.

import { forget, forgetTab, keysFrom, parsed, recall, remember } from "../storage";

/** The prefixes of all that is typed, here and in the labs. The language and the theme have others. */
const WORK = ["exercises.", "drafts.", "history."];

const FNV_OFFSET_BASIS = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** Deletes all the work that this browser keeps, and starts afresh at `address`. */
export function clearComputer(address: string): void {
  // A lab in a frame stores its state as it closes, so it has to close first.
  for (const frame of document.querySelectorAll("iframe")) frame.remove();
  for (const key of WORK.flatMap(keysFrom)) forget(key);
  forgetTab();
  // The address holds the answers too, and the page remembers what a full store refused.
  history.replaceState(null, "", address);
  location.reload();
}

/** False if the value will not outlast the page. No older value then stays to be taken for it. */
export function store(key: string, value: string): boolean {
  if (remember(key, value)) return true;
  forget(key);
  return remember(key, value);
}

export const recallObject = <T>(key: string): T | undefined => parsed<T>(recall(key));

/** A short name for a value that may be long: the FNV-1a hash of its JSON, and the length. */
export function fingerprint(value: unknown): string {
  const text = JSON.stringify(value);
  let hash = FNV_OFFSET_BASIS;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), FNV_PRIME);
  return `${(hash >>> 0).toString(36)}-${text.length}`;
}
