// What the lessons do to the document besides drawing it: they set the lab in their frame, scroll, and move
// the focus. web/src/learn draws them.

import { visit } from "../address";
import { currentStop } from "./lesson-clicker";
import * as lab from "./lesson-lab";
import { returnToPlace } from "./scroll";

/** How the reader left the text of a lesson. */
interface Reading {
  /** Whether each explanation was open. */
  opened: boolean[];
  /** Beside its lab, the text scrolls by itself. */
  scrolled: number;
}

/** As in learn/lesson.css: the lab lies under the lesson, and not beside it. */
const stacked = matchMedia("(max-width: 900px)");

const guide = (): Element | null => document.querySelector(".guide");
const explanations = (): HTMLDetailsElement[] => Array.from(document.querySelectorAll(".guide details"));

const readings = new Map<string, Reading>();
let shownVisit = "";
let isFirstPage = true;
/** How far the page was scrolled when it last went down to the lab. */
let placeInText: number | undefined;

/** Starts a page where the user left it, or at the stop that its link names. A lesson's frame opens `labAddress`. */
export function enterPage(labAddress: string | undefined): void {
  if (labAddress) lab.start(labAddress);
  shownVisit = visit();
  placeInText = undefined;
  // The text must have its old height before it can be scrolled to its old place.
  const reading = readings.get(shownVisit);
  for (const [place, explanation] of explanations().entries()) explanation.open = !!reading?.opened[place];
  guide()?.scrollTo(0, reading?.scrolled ?? 0);
  if (!returnToPlace() && !reading?.scrolled) currentStop()?.scrollIntoView({ block: "nearest" });
  // The link that was followed is gone, so the title takes the focus.
  if (!isFirstPage) document.querySelector<HTMLElement>("h1")?.focus({ preventScroll: true });
  isFirstPage = false;
}

function noteReading(): void {
  const text = guide();
  if (!text || history.state?.visit !== shownVisit) return;
  readings.set(shownVisit, { opened: explanations().map(({ open }) => open), scrolled: text.scrollTop });
}

export function runInLesson(labAddress: string): void {
  lab.open(labAddress);
  if (!stacked.matches) return;
  placeInText = scrollY;
  lab.frame()?.parentElement?.scrollIntoView();
}

/** A lab that is set for the stop keeps the reader's edits, and stays at the end of a run that has reached it. */
export async function explainInLesson(labAddress: string, isOpen: boolean): Promise<void> {
  const stop = currentStop();
  const state = isOpen ? await lab.ask("state") : undefined;
  if (isOpen && stop !== currentStop()) return;
  if (state && (lab.hasEdits() || state.step === state.steps)) lab.ask("reveal");
  else lab.open(labAddress);
}

export function backToLesson(): void {
  if (placeInText !== undefined) scrollTo(0, placeInText);
  const place = currentStop() ?? guide();
  place?.scrollIntoView({ block: "nearest" });
  place?.querySelector("summary")?.focus({ preventScroll: true });
}

addEventListener("scroll", noteReading, { capture: true });
addEventListener("toggle", noteReading, { capture: true });

addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
  const control = target instanceof Element ? target.closest(".guide li :is(a, summary)") : null;
  const explanation = control?.closest("li")?.querySelector("details");
  if (!control || !explanation) return;
  if (control.matches("summary"))
    requestAnimationFrame(() => explanation.scrollIntoView({ block: "nearest" }));
  // To run a stop again is to ask its question again.
  else if (!(ctrlKey || metaKey || shiftKey)) explanation.open = false;
});
