// Gives a whole lesson with a clicker. Forward sets the lab for a stop, steps it, opens the explanation, and goes on to
// the next stop, and from the last to the next lesson. Back steps back, and from the start of a run goes to the stop before.

import type { Click } from "./clicker";
import { ask, frame, isFromLab } from "./lesson-lab";

/** A press takes several steps of a run that would need more presses than this. */
const MOST_PRESSES = 25;

export const currentStop = (): HTMLElement | null => document.querySelector(".guide [aria-current]");

function press(control: HTMLElement | null): void {
  control?.click();
}

function run(stop: Element): void {
  stop.scrollIntoView({ block: "nearest" });
  press(stop.querySelector("a"));
}

function goOn(stop: Element | null): void {
  const next = stop ? stop.nextElementSibling : document.querySelector(".guide li");
  if (next) run(next);
  else press(document.querySelector<HTMLElement>(".guide a.next"));
}

function goBack(stop: Element | null): void {
  if (stop) run(stop.previousElementSibling ?? stop);
  else press(document.querySelector<HTMLElement>(".guide a.previous"));
}

async function obey(click: Click): Promise<void> {
  const stop = currentStop();
  if (!stop) return click === "forward" ? goOn(stop) : goBack(stop);
  const state = await ask("state");
  if (!state || stop !== currentStop()) return;

  // A stop is stepped as far as the step that its link names, which shows its point.
  const goal = Math.min(Number(stop.dataset.step ?? state.steps), state.steps);
  const leap = Math.max(1, Math.ceil(goal / MOST_PRESSES));
  if (click === "back") {
    if (state.step > 0) await ask("seek", state.step - leap);
    else goBack(stop);
  } else if (state.step < goal && state.valid) {
    await ask("seek", Math.min(goal, state.step + leap));
  } else if (stop.querySelector("details[open]")) {
    goOn(stop);
  } else {
    press(stop.querySelector("summary"));
  }
}

/** Presses are obeyed in order, each once the page has been drawn after the one before. */
let queue = Promise.resolve();

function enqueue(click: Click): void {
  if (!frame()) return;
  queue = queue.then(() => obey(click)).then(() => new Promise((drawn) => setTimeout(drawn)));
}

addEventListener("lockstep:forward", () => enqueue("forward"));
addEventListener("lockstep:back", () => enqueue("back"));
addEventListener("message", (event) => {
  const click = event.data?.lockstepClick;
  if (click && isFromLab(event)) enqueue(click);
});

// The lab's button names this key, so it must work while the focus is in the text of the lesson too.
addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  const isTyped = target instanceof Element && target.matches("input, select");
  if (key.toLowerCase() === "h" && !(isTyped || ctrlKey || metaKey || altKey) && frame()) ask("reveal");
});
