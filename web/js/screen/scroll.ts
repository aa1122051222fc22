// Back and Forward return to the place that the user left. The browser tries to do that itself, but it tries
// before the page has been drawn, while the document still has the height of another.

import { visit } from "../address";

/** How far down each visit was last scrolled. */
const places = new Map<string, number>();
/** The visit that is drawn. There is none while the next page is on its way. */
let shown: string | undefined;

function notePlace(): void {
  if (shown && history.state?.visit === shown) places.set(shown, scrollY);
}

/** Follows the scrolling of the page that has just been drawn, from where it is now. */
export function keepPlace(): void {
  shown = visit();
  notePlace();
}

/** Scrolls the page that has just been drawn to where the user left it, or else to its top. Returns false for the top. */
export function returnToPlace(): boolean {
  const place = places.get(visit()) ?? 0;
  scrollTo(0, place);
  keepPlace();
  return place > 0;
}

addEventListener("scroll", notePlace);
addEventListener("hashchange", () => {
  shown = undefined;
});
