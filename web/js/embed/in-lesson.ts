// What a lab does only in the frame of a lesson. screen/lesson.ts is the other end.

import type { Click } from "../screen/clicker";

/** A lesson's own message to its lab, once that is ready and whenever the look changes. */
export interface Restyling {
  lockstepTheme: string | undefined;
  language: string;
  projector: boolean;
  /** The lab has just opened a stop. */
  isNewStop: boolean;
}

/** The lab passes a press of the clicker on to its lesson, which knows what comes after the run. */
export interface Clicked {
  lockstepClick: Click;
}

const root = document.documentElement;

function restyle({ lockstepTheme, language, projector }: Restyling): void {
  root.dataset.theme = lockstepTheme === "dark" ? "dark" : "light";
  root.lang = language;
  root.toggleAttribute("data-projector", projector);
  dispatchEvent(new Event("lockstep:restyled"));
}

/** On a phone the form fills the frame, so this scrolls as far as is needed to see the first picture whole. */
function showPicture(): void {
  const picture = document.querySelector(".panels .panel")?.getBoundingClientRect();
  const transport = document.querySelector(".transport")?.getBoundingClientRect();
  if (!picture || !transport) return;
  scrollBy(0, Math.min(picture.top, picture.bottom - (innerHeight - transport.height)));
}

export function obeyLesson(): void {
  let isInLesson = false;
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || !("lockstepTheme" in Object(data))) return;
    isInLesson = true;
    restyle(data);
    if (data.isNewStop) requestAnimationFrame(showPicture);
  });

  for (const click of ["forward", "back"] as const) {
    // This listener is older than the page's own, which would step the lab.
    addEventListener(`lockstep:${click}`, (event) => {
      if (!isInLesson) return;
      event.stopImmediatePropagation();
      const message: Clicked = { lockstepClick: click };
      parent.postMessage(message, "*");
    });
  }
}
