// The start-up script and page.js are bundled apart, but must share one set of downloads and one standby. So
// the first hands its functions over, and the page calls them through these.

import { loadScript } from "../assets";
import type * as Parts from "./parts";
import type * as Standby from "./standby";
import type * as Welcome from "./welcome";

export type Loader = Pick<typeof Parts, "loadParts" | "findTerms"> &
  Pick<typeof Standby, "standby"> &
  Pick<typeof Welcome, "homePage" | "cardPicture">;

let loader: Loader;

export function takeOver(given: Loader): void {
  loader = given;
}

/** The live page's home. Its picture stays still if the user saves data, or if the lab cannot be fetched. */
export function homePage(language: string): Element {
  const { connection } = navigator as { connection?: { saveData: boolean } };
  if (!connection?.saveData) loadScript("showcase.js").catch(console.warn);
  return loader.homePage(language);
}

export const loadParts: Loader["loadParts"] = (folder, language) => loader.loadParts(folder, language);
export const standby: Loader["standby"] = (lab) => loader.standby(lab);
export const cardPicture: Loader["cardPicture"] = (lab) => loader.cardPicture(lab);
export const findTerms: Loader["findTerms"] = (query) => loader.findTerms(query);
export const homeLinks = (home: Element): Element[] => [...home.querySelectorAll("a")];
