// A pointer for the keyboard. In the focused picture, the arrow keys move it to the next thing that answers, and
// Enter clicks there. The picture gets mouse events, so whatever a mouse can do, this can.

import { type Spot, spotsOf, towards } from "./spots";

const HEADINGS: Record<string, Spot> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
/** Each try draws the picture, so a key gives up after this many, and moves to the nearest. */
const MOST_TRIES = 60;
/** Yew puts off the rest of its work after 16 ms, so only a shorter turn shows that it is done. */
const SHORT_TURN_MS = 14;
const MOST_TURNS = 6;

const ring = Object.assign(document.createElement("div"), { className: "cursor" });
ring.setAttribute("aria-live", "polite");
/** Where the pointer is, once a key has moved it. */
let at: Spot | undefined;
/** Keys are obeyed one after another. This resolves when the last has been. */
let obeyed = Promise.resolve();

const pictureOf = ({ target }: Event): SVGSVGElement | undefined =>
  target instanceof SVGSVGElement ? target : undefined;

function onScreen(picture: SVGSVGElement, { x, y }: Spot): { clientX: number; clientY: number } {
  const { left, top, width } = picture.getBoundingClientRect();
  const scale = width / picture.viewBox.baseVal.width;
  return { clientX: Math.round(left + x * scale), clientY: Math.round(top + y * scale) };
}

/** Resolves once the page has drawn its answer. */
async function send(picture: SVGSVGElement, type: string, spot?: Spot): Promise<void> {
  let began = performance.now();
  picture.dispatchEvent(new MouseEvent(type, { bubbles: true, ...(spot && onScreen(picture, spot)) }));
  for (let turn = 0; turn < MOST_TURNS; turn++) {
    await new Promise((next) => setTimeout(next));
    if (performance.now() - began < SHORT_TURN_MS) return;
    began = performance.now();
  }
}

function tooltip(picture: SVGSVGElement): string {
  return [...picture.querySelectorAll(".tooltip ~ text")].map((line) => line.textContent).join(" ");
}

/** How the picture answers a pointer there. A tooltip may follow the pointer, so only its words count. */
async function answer(picture: SVGSVGElement, spot?: Spot): Promise<string> {
  await send(picture, spot ? "mousemove" : "mouseleave", spot);
  return tooltip(picture) || picture.outerHTML;
}

async function move(picture: SVGSVGElement, heading: Spot): Promise<void> {
  // A spot is worth stopping at only if its answer differs from no pointer's, and from the present spot's.
  const dull = [await answer(picture), await answer(picture, at)];
  const spots = spotsOf(picture);
  // The first key starts from the top left, whichever it is.
  const ahead = at
    ? towards(spots, at, heading)
    : spots.sort((one, other) => one.x + one.y - other.x - other.y);
  const tries = [...ahead.slice(0, MOST_TRIES), ...ahead.slice(0, 1)];
  for (const spot of tries) {
    at = spot;
    if (!dull.includes(await answer(picture, at))) break;
  }
  if (picture !== document.activeElement) leave(picture);
  else if (at) show(picture, at);
}

function show(picture: SVGSVGElement, spot: Spot): void {
  const frame = picture.parentElement as HTMLElement;
  if (Math.abs(spot.x - frame.scrollLeft - frame.clientWidth / 2) > frame.clientWidth / 2 - 20)
    frame.scrollLeft = spot.x - frame.clientWidth / 2;
  const { clientX, clientY } = onScreen(picture, spot);
  ring.style.cssText = `--x:${clientX + scrollX}px;--y:${clientY + scrollY}px`;
  const under = document.elementsFromPoint(clientX, clientY).find((shape) => shape.matches("text"));
  ring.textContent = tooltip(picture) || under?.textContent || "";
  ring.scrollIntoView({ block: "nearest" });
}

function leave(picture: SVGSVGElement): void {
  send(picture, "mouseleave");
  ring.style.cssText = "";
  ring.textContent = "";
  at = undefined;
}

addEventListener("focusin", (event) => {
  const picture = pictureOf(event);
  // After a click with the mouse, the arrow keys should still step.
  if (picture?.matches(":focus-visible")) document.body.append(ring);
  else picture?.blur();
});

addEventListener("focusout", (event) => {
  const picture = pictureOf(event);
  // The pointer stays on a cell while that is edited.
  if (event.relatedTarget instanceof Element && event.relatedTarget.closest(".cell-editor")) return;
  if (picture && ring.isConnected) obeyed = obeyed.then(() => (at ? leave(picture) : undefined));
});

document.addEventListener("keydown", (event) => {
  const picture = pictureOf(event);
  const heading = HEADINGS[event.key];
  if (!picture || event.altKey || event.metaKey || !(heading || event.key === "Enter")) return;
  event.preventDefault();
  event.stopPropagation();
  const obey = async (): Promise<void> => {
    if (heading) await move(picture, heading);
    else if (at) await send(picture, "click", at);
  };
  obeyed = obeyed.then(obey).catch(console.error);
});
