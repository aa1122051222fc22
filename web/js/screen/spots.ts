// The places in a picture that may answer to a pointer, and their order in a direction.

export interface Spot {
  x: number;
  y: number;
}

/** Along a line that is longer than two of these, there is a spot after each. */
const SPACING = 28;

/** One path often holds many shapes, each of which begins with an M. */
function alongPath(outline: string): Spot[] {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", "path");
  return outline.split(/(?=M)/).flatMap((part) => {
    shape.setAttribute("d", part);
    const length = shape.getTotalLength();
    if (!length) return part ? [shape.getPointAtLength(0)] : [];
    if (part.endsWith("z")) {
      // A closed shape is answered for at its middle.
      const corner = shape.getPointAtLength(0);
      const opposite = shape.getPointAtLength(length / 2);
      return [{ x: (corner.x + opposite.x) / 2, y: (corner.y + opposite.y) / 2 }];
    }
    const count = Math.max(1, Math.floor(length / SPACING));
    return Array.from({ length: count }, (_, index) =>
      shape.getPointAtLength((length * (index + 0.5)) / count),
    );
  });
}

/** The spots, in the picture's own pixels. A tooltip has none, nor have the stripes that shade another shape. */
export function spotsOf(picture: SVGSVGElement): Spot[] {
  const shapes = ":is(rect, circle, text, path):not(.tooltip, .tooltip ~ *, .stripes)";
  return [...picture.querySelectorAll<SVGGraphicsElement>(shapes)].flatMap((shape) => {
    const outline = shape.getAttribute("d");
    if (outline !== null) return alongPath(outline);
    const { x, y, width, height } = shape.getBBox();
    return [{ x: x + width / 2, y: y + height / 2 }];
  });
}

/** The spots that lie ahead, nearest first. Straight ahead counts as much nearer than off to a side. */
export function towards(spots: Spot[], from: Spot, heading: Spot): Spot[] {
  const ahead = ({ x, y }: Spot): number => (x - from.x) * heading.x + (y - from.y) * heading.y;
  const aside = ({ x, y }: Spot): number => Math.abs((x - from.x) * heading.y - (y - from.y) * heading.x);
  const distance = (spot: Spot): number => ahead(spot) + 4 * aside(spot);
  return spots.filter((spot) => ahead(spot) > 2).sort((one, other) => distance(one) - distance(other));
}
