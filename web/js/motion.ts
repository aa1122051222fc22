// Moves the data of a picture that has just been drawn for the next step. The picture is already in its
// final state, and only marks what came from where (web/src/panels/canvas/motion.rs). Nothing moves but on
// this call, so drawing a picture again, or showing it again, replays nothing.
//
// Only transforms and opacity change, which browsers animate without laying out or painting the picture.

import { isInSight } from "./sight";
import { svgElement } from "./svg";

/** Of more words than this, an even sample travels. More pieces than this all stay still. */
const MOST_MOVING = 128;
/** Each token costs about a third of a millisecond, and a few plain dots say as much as many. */
const MOST_DOTS = 16;
/** A way is followed in straight stretches about this long, unless that would take too many in all. */
const STRETCH = 6;
const MOST_STRETCHES = 400;
/** A point on a curve takes the browser far longer to find, and a gentle curve needs few. */
const MOST_CURVED_STRETCHES = 96;

/** How the parts that do not travel appear, by their selectors. */
const ENTRANCES: Record<string, Keyframe[]> = {
  ".landing": [{ opacity: 0.15 }, { opacity: 0.15, offset: 0.8 }, { opacity: 1 }],
  ".arriving": [{ opacity: 0, transform: "translateX(28px)", offset: 0 }],
  ".pulse": [{ opacity: 0.6, offset: 0 }],
  "[aria-current] .gain": [{ transform: "scaleX(0)", offset: 0 }],
};

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const running = new WeakMap<Element, Animation[]>();

/** Ends what the panel's last step set moving. If a step forward has led here, starts what that one moved. */
export function moveData(body: Element): void {
  for (const animation of running.get(body) ?? []) animation.cancel();
  running.delete(body);
  body.querySelector(".travellers")?.remove();

  const results = body.closest<HTMLElement>(".advanced");
  if (!results || reducedMotion.matches || !isInSight(body)) return;
  const duration = Number.parseFloat(results.style.getPropertyValue("--beat"));
  const timing = { duration, easing: "ease-in-out" };

  const slides = [...body.querySelectorAll<SVGPathElement>(".way:not([data-word])")];
  const pieces = measured(slides.length <= MOST_MOVING ? slides : []);

  const animations: Animation[] = [];
  for (const [selector, keyframes] of Object.entries(ENTRANCES)) {
    for (const part of body.querySelectorAll(selector)) animations.push(part.animate(keyframes, timing));
  }
  for (const { way, points } of pieces) {
    const piece = way.nextElementSibling as Element;
    animations.push(piece.animate(through(points, points.at(-1)), timing));
  }
  running.set(body, animations);

  // Drawing the step and making its tokens would not both fit one frame, so the words set off in the next.
  afterFrame(() => {
    if (running.get(body) !== animations) return;
    const words = measured(sample([...body.querySelectorAll<SVGPathElement>(".way[data-word]")]));
    if (words.length > 0) animations.push(...send(words, timing));
  });
}

function afterFrame(work: () => void): void {
  requestAnimationFrame(() => requestAnimationFrame(work));
}

type Point = { x: number; y: number };
/** The points are evenly spaced along the way. */
type Course = { way: SVGPathElement; points: Point[] };

/** The stride is odd, so that a sample of a grid is not the same few columns in every row. */
function sample(ways: SVGPathElement[]): SVGPathElement[] {
  const dots = ways.filter((way) => !way.dataset.word).length;
  const most = ways.length > 2 * MOST_DOTS && 2 * dots > ways.length ? MOST_DOTS : MOST_MOVING;
  const stride = Math.ceil(ways.length / most) | 1;
  return ways.filter((_, index) => index % stride === 0);
}

function measured(ways: SVGPathElement[]): Course[] {
  return ways.map((way) => {
    const length = way.getTotalLength();
    const most = way.getAttribute("d")?.includes("C") ? MOST_CURVED_STRETCHES : MOST_STRETCHES;
    const stretches = Math.ceil(Math.min(length / STRETCH, most / ways.length)) || 1;
    const points: Point[] = [];
    for (let index = 0; index <= stretches; index++) {
      points.push(way.getPointAtLength((length * index) / stretches));
    }
    return { way, points };
  });
}

/** The keyframes that take something drawn at `origin` through these points. */
const through = (points: Point[], origin: Point = { x: 0, y: 0 }): Keyframe[] =>
  points.map(({ x, y }) => ({ transform: `translate(${x - origin.x}px,${y - origin.y}px)` }));

/** Puts a token on each way, over the picture, and takes them all away when they have arrived. */
function send(words: Course[], timing: KeyframeAnimationOptions): Animation[] {
  const layer = svgElement("g", { class: "travellers" });
  words[0]?.way.ownerSVGElement?.append(layer);
  return words.map(({ way, points }) => {
    const traveller = token(way);
    layer.append(traveller);
    const animation = traveller.animate(through(points), { ...timing, fill: "forwards" });
    animation.onfinish = () => layer.remove();
    return animation;
  });
}

/** A pill around the origin, with the way's word in it. */
function token({ dataset }: SVGPathElement): SVGElement {
  const width = Number(dataset.width);
  const height = Number(dataset.height);
  const traveller = svgElement("g", { class: "traveller" });
  traveller.append(svgElement("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2 }));
  if (dataset.word) {
    const attributes = { class: "middle inverse", dy: ".35em", "font-size": Number(dataset.type) };
    traveller.append(svgElement("text", attributes, dataset.word));
  }
  return traveller;
}
