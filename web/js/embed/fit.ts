// With `fit=1`, tells the parent how high the frame must be to show everything.

import { tell } from "./bridge";

const order = document.createElement("style");

/**
 * A frame that shows everything does not scroll, so the transport cannot stick to its foot. It goes under the first row
 * of pictures instead: framed.css gives it the order 1, and this gives the later rows a greater one.
 */
function placeTransport(): void {
  const panels = Array.from(document.querySelectorAll<HTMLElement>(".panels .results > *"));
  const shown = panels.filter((panel) => panel.offsetParent);
  order.textContent = "";
  const firstTop = shown[0]?.offsetTop;
  const later = shown.find((panel) => panel.offsetTop !== firstTop);
  if (!later) return;
  order.textContent = `[data-fit] .panels .results > :nth-child(n + ${panels.indexOf(later) + 1}) { order: 2 }`;
}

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
    placeTransport();
    const size = body.getBoundingClientRect();
    if (size.width !== width) holdHeight(false);
    width = size.width;
    // Until there is a picture or a worksheet, the parent's guess is the better one.
    if (!width || Math.ceil(size.height) === height || !document.querySelector(":is(.bench, .ex) h1")) return;
    height = Math.ceil(size.height);
    tell({ lockstep: "height", value: height });
  }

  document.head.append(order);
  new ResizeObserver(measure).observe(body);
  return (stepped) => {
    holdHeight(stepped);
    // The panels may have changed their rows and not the height. They are not all drawn yet.
    if (!stepped) requestAnimationFrame(measure);
  };
}
