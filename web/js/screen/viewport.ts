// The room that pictures have. Projector mode zooms the page, so that they grow with the type.

/** A projected page is zoomed until this much fills the window, which is the least that shows a lab whole. */
const PROJECTED = { width: 860, height: 610 };
const LEAST_ZOOM = 1.2;
/** A frame that takes its height from its content must not size that content by its height. */
const FITTED_HEIGHT = 720;

const root = document.documentElement;
let zoom = 1;

const windowHeight = (): number => ("fit" in root.dataset ? FITTED_HEIGHT : root.clientHeight);

export function project(on: boolean): void {
  root.toggleAttribute("data-projector", on);
  const filling = (): number => Math.min(innerWidth / PROJECTED.width, windowHeight() / PROJECTED.height);
  zoom = on ? Math.max(LEAST_ZOOM, filling()) : 1;
  root.style.setProperty("--zoom", `${zoom}`);
}

export const isProjected = (): boolean => "projector" in root.dataset;
export const viewportWidth = (): number => root.clientWidth / zoom;
export const viewportHeight = (): number => windowHeight() / zoom;

addEventListener("resize", () => project(isProjected()));
