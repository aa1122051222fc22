// With `fit=1`, tells the parent how high the frame must be to show everything.

import { tell } from "./bridge";

/** Returns a function to call after each drawing, with true if only the step has changed. */
export function fitFrame(): (stepped: boolean) => void {
  const { body, documentElement: root } = document;
  let width = 0;
  let height = 0;

  /** From step to step the page only grows, or a shorter sentence would pull the buttons from under the pointer. */
  function holdHeight(isHeld: boolean): void {
    root.style.setProperty("--held", `${isHeld ? height : 0}px`);
  }

  function measure(): void {
    if (!("fit" in root.dataset)) return;
    const size = body.getBoundingClientRect();
    if (size.width !== width) holdHeight(false);
    width = size.width;
    // Until there is a picture or a worksheet, the parent's guess is the better one.
    if (!width || Math.ceil(size.height) === height || !document.querySelector(":is(.bench, .ex) h1")) return;
    height = Math.ceil(size.height);
    tell({ lockstep: "height", value: height });
  }

  new ResizeObserver(measure).observe(body);
  return holdHeight;
}
