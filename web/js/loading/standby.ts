// What stands in for a page until its parts have arrived: the lab's card, the progress, and the way on after a
// failure. It needs neither wasm nor a catalog, so the same element serves a first visit and each later lab.

import { type Download, watchDownloads } from "./downloads";
import { cardOf, standbyOf } from "./welcome";

/** This event asks whoever started the failed download to start it again. */
export const RETRY = "lockstep:retry";

type Failure = "failed" | "unsupported";

let downloads: Download[] = [];
let failure: Failure | undefined;
/** Asking for the same files again cannot mend this failure. */
let isPastRetrying = false;

function retry(): void {
  if (!failure) return;
  if (isPastRetrying) location.reload();
  else dispatchEvent(new Event(RETRY));
}

function drawProgress(element: Element): void {
  // The sizes are all known after one round trip. Until then the bar has no value.
  const isMeasured = downloads.every(({ wireSize }) => wireSize);
  let arrived = 0;
  let total = 0;
  for (const { share, wireSize = 0 } of downloads) {
    arrived += share * wireSize;
    total += wireSize;
  }
  const bar = element.querySelector("progress") as HTMLProgressElement;
  if (isMeasured && total) bar.value = arrived / total;
  else bar.removeAttribute("value");

  const kilobytes = (bytes: number): string => Math.round(bytes / 1000).toLocaleString("en");
  const amount = element.querySelector(".amount") as Element;
  amount.textContent = isMeasured ? `${kilobytes(arrived)} / ${kilobytes(total)} KB` : "";
}

function draw(): void {
  const element = standbyOf(document.documentElement.lang);
  if (!element) return;
  for (const part of element.querySelectorAll<HTMLElement>("[data-when]"))
    part.hidden = part.dataset.when !== (failure ?? "loading");
  (element.querySelector("button") as HTMLElement).onclick = retry;
  drawProgress(element);
}

export function showProgress(current: Download[]): void {
  downloads = current;
  failure = undefined;
  draw();
}

export function showFailure(kind: Failure, { needsReload = false } = {}): void {
  isPastRetrying = needsReload;
  failure = kind;
  draw();
}

/** Shows the card of the lab with this name, or no card if there is no such lab. */
export function showCard(lab: string): void {
  const language = document.documentElement.lang;
  const content = cardOf(language, lab)?.cloneNode(true).childNodes ?? [];
  standbyOf(language)
    ?.querySelector(".card")
    ?.replaceChildren(...content);
  draw();
}

/** The element itself, for the live page to show. */
export function standby(lab: string): Element {
  showCard(lab);
  return standbyOf(document.documentElement.lang) as Element;
}

watchDownloads(draw);
addEventListener("online", retry);
