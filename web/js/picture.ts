// A picture on the page, made into one that stands alone, with the words of its panel around it.

import { setAttributes, svgElement } from "./svg";

/** What the style sheet decides about a picture. A saved one must carry these itself. */
const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-opacity",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "paint-order",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
];
/** What goes over the picture: its title, the choice that it shows, and its answer. */
const ABOVE = '.panel-head :is(h2, .chip[aria-pressed="true"], .headline)';
const BELOW = ".caption, .note:not(.hint) > span";
const LEADING = 1.35;
const GAP = 6;
const MARGIN = 12;
const PNG_SCALE = 3;

export function pictureText(picture: SVGSVGElement): string {
  // One control character, such as a program can print, would make the whole file unreadable.
  const notXml = /[^\t\n\r -\uFFFD]/g;
  return new XMLSerializer().serializeToString(standalone(picture)).replace(notXml, "\uFFFD");
}

function standalone(picture: SVGSVGElement): SVGSVGElement {
  const copy = picture.cloneNode(true) as SVGSVGElement;
  paint(picture, copy);
  for (const name of ["tabindex", "aria-description"]) copy.removeAttribute(name);

  const { width, height } = picture.viewBox.baseVal;
  const panel = picture.closest(".panel") as Element;
  const above = paragraphs(panel.querySelectorAll(ABOVE), width);
  const below = paragraphs(panel.querySelectorAll(BELOW), width);
  above.group.setAttribute("transform", `translate(0 ${-above.height - GAP})`);
  below.group.setAttribute("transform", `translate(0 ${height + GAP})`);

  const frame = {
    x: -MARGIN,
    y: -MARGIN - above.height - GAP,
    width: width + 2 * MARGIN,
    height: above.height + height + below.height + 2 * (MARGIN + GAP),
  };
  const fill = getComputedStyle(picture).getPropertyValue("--card");
  setAttributes(copy, { width: frame.width, height: frame.height, viewBox: Object.values(frame).join(" ") });
  copy.prepend(svgElement("rect", { ...frame, fill, stroke: "none" }), above.group);
  copy.append(below.group);
  return copy;
}

/** The texts of these elements, one under another, each in the type and the colour that it has on the page. */
function paragraphs(sources: Iterable<HTMLElement>, width: number): { group: SVGElement; height: number } {
  const group = svgElement("g", {});
  let height = 0;
  for (const source of sources) {
    const { color, fontFamily, fontSize, fontWeight } = getComputedStyle(source);
    const lineHeight = Math.round(LEADING * Number.parseFloat(fontSize));
    const type = { fill: color, "font-family": fontFamily, "font-size": fontSize, "font-weight": fontWeight };
    // Only a margin parts the tag of a pinned run from its title.
    const tag = source.querySelector(".run-tag")?.textContent ?? "";
    const text = (source.textContent ?? "").replace(tag, tag && `${tag} · `);
    for (const line of wrapped(text, `${fontWeight} ${fontSize} ${fontFamily}`, width)) {
      group.append(svgElement("text", { ...type, y: height + lineHeight / 2, dy: ".35em" }, line));
      height += lineHeight;
    }
  }
  return { group, height };
}

/** Breaks text into lines, after a space or a Chinese character, or within a very long word. */
function wrapped(text: string, font: string, width: number): string[] {
  const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  ruler.font = font;
  const lines: string[] = [];
  for (const word of text.match(/[\u3000-\uffef][，。、；：）]*\s*|[^\s\u3000-\uffef]{1,24}\s*/gu) ?? []) {
    const last = lines.at(-1);
    const fits = last !== undefined && ruler.measureText(last + word.trim()).width <= width;
    if (fits) lines[lines.length - 1] += word;
    else lines.push(word);
  }
  return lines.map((line) => line.trim());
}

function paint(shown: Element, copy: Element, inherited?: CSSStyleDeclaration): void {
  const style = getComputedStyle(shown);
  for (const property of PAINT) {
    const value = style.getPropertyValue(property).replace("currentcolor", style.color);
    if (value !== inherited?.getPropertyValue(property)) copy.setAttribute(property, value);
  }
  copy.removeAttribute("class");
  const copies = [...copy.children];
  for (const [index, child] of [...shown.children].entries()) {
    if (child.matches(".way, .travellers")) copies[index]?.remove();
    else paint(child, copies[index] as Element, style);
  }
}

export async function rasterise(svg: string): Promise<Blob> {
  const image = new Image();
  // Drawn from a blob's address, the image would taint the canvas in a sandboxed frame.
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = image.width * PNG_SCALE;
  canvas.height = image.height * PNG_SCALE;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject())));
}
