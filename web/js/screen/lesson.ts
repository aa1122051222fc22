// What the lessons do to the document besides drawing it: they drive the lab in their frame, scroll, and move
// the focus. web/src/learn draws them.

import type { Restyling } from "../embed/bridge";
import { returnToPlace } from "./scroll";

/** As in learn/lesson.css: the lab lies under the lesson, and not beside it. */
const stacked = matchMedia("(max-width: 900px)");

const frame = (): HTMLIFrameElement | null => document.querySelector(".learn-lesson iframe");
const currentStop = (): Element | null => document.querySelector(".guide [aria-current]");
let isFirstPage = true;

/** Starts a page where the user left it, or at the stop that its link names. A lesson's frame opens `labAddress`. */
export function enterPage(labAddress: string | undefined): void {
  if (labAddress) frame()?.setAttribute("src", labAddress);
  if (!returnToPlace()) currentStop()?.scrollIntoView({ block: "nearest" });
  // The link that was followed is gone, so the title takes the focus.
  if (!isFirstPage) document.querySelector<HTMLElement>("h1")?.focus({ preventScroll: true });
  isFirstPage = false;
}

export function runInLesson(labAddress: string): void {
  // Setting `src` again would add an entry to the history for each stop.
  frame()?.contentWindow?.location.replace(labAddress);
  if (stacked.matches) frame()?.parentElement?.scrollIntoView();
}

export function backToLesson(): void {
  const place = currentStop() ?? document.querySelector(".guide");
  place?.scrollIntoView();
  place?.querySelector("summary")?.focus({ preventScroll: true });
}

/** The lab gets a new theme or language by a message, since a new address would undo the reader's edits. */
function restyleLab(): void {
  const { dataset, lang } = document.documentElement;
  const message: Restyling = { lockstepTheme: dataset.theme, language: lang };
  frame()?.contentWindow?.postMessage(message, "*");
}

new MutationObserver(restyleLab).observe(document.documentElement, {
  attributeFilter: ["data-theme", "lang"],
});

// A lab that was still loading when either changed is told once it is ready.
addEventListener("message", ({ source, data }) => {
  if (data?.lockstep === "ready" && source === frame()?.contentWindow) restyleLab();
});

addEventListener(
  "toggle",
  ({ target }) => {
    if (target instanceof Element && target.matches(".guide details"))
      target.scrollIntoView({ block: "nearest" });
  },
  { capture: true },
);
