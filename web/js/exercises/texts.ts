// A lecturer's texts in this browser: each field's own, and those that it had earlier.

import { recall, remember } from "../storage";
import type { Filled } from "./library";
import { fingerprint, recallObject, store } from "./store";

const MOST_EARLIER = 20;
/** The characters that the texts before the latest may take, so that they leave room in the store. */
const ROOM = 500_000;

interface EarlierText {
  text: string;
  /** When it was replaced. The first release did not note that. */
  time?: number;
}

export function sheetKey(name: string, sheet: Filled): string {
  return `${name}.${fingerprint([sheet.title, sheet.questions])}`;
}

export const keptText = (key: string): string => recall(`exercises.${key}`) ?? "";

/** False if the text will not outlast the page. */
export const keepText = (key: string, text: string): boolean => store(`exercises.${key}`, text);

export function earlierTexts(key: string): EarlierText[] {
  const stored = recallObject<EarlierText[]>(`exercises.earlier.${key}`);
  if (stored) return stored;
  // The first release kept one box of rows for all worksheets. Each is now offered those rows.
  const inherited = key.startsWith("rows.") ? keptText("rows") : "";
  return inherited ? [{ text: inherited }] : [];
}

/** A huge text is passed over, so that it does not push out the small ones before it. */
function thoseThatFit(texts: EarlierText[]): EarlierText[] {
  const fitting = [];
  let room = ROOM;
  for (const earlier of texts) {
    if (earlier.text.length > room) continue;
    room -= earlier.text.length;
    fitting.push(earlier);
  }
  return fitting;
}

export function setTextAside(key: string, lost: string): void {
  if (!lost.trim()) return;
  const others = thoseThatFit(earlierTexts(key).filter((earlier) => earlier.text !== lost));
  const texts = [{ text: lost, time: Date.now() }, ...others];
  remember(`exercises.earlier.${key}`, JSON.stringify(texts.slice(0, MOST_EARLIER)));
}
