// The keys of the variables. Tab reaches them all at once, and the arrows move among them.

const outlineAt = (target: EventTarget | null): Element | null =>
  target instanceof Element ? target.closest(".outline") : null;

/** The variable on the next line up or down that is nearest to `from`. */
function vertically(stops: HTMLElement[], from: Element, sign: number): HTMLElement | undefined {
  const { top, left } = from.getBoundingClientRect();
  let nearest: HTMLElement | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const stop of stops) {
    const box = stop.getBoundingClientRect();
    const ahead = sign * (box.top - top);
    const distance = 1000 * ahead + Math.abs(box.left - left);
    if (ahead > 4 && distance < least) [nearest, least] = [stop, distance];
  }
  return nearest;
}

document.addEventListener("keydown", (event) => {
  const outline = outlineAt(event.target);
  if (!outline || event.altKey || event.metaKey || event.ctrlKey) return;
  const from = event.target as HTMLElement;
  const stops = Array.from(outline.querySelectorAll<HTMLElement>("li > *"));
  const names = stops.filter((stop) => !stop.matches(".last-write"));
  const index = stops.indexOf(from);
  const moves: Record<string, () => HTMLElement | undefined> = {
    ArrowRight: () => stops[index + 1],
    ArrowLeft: () => stops[index - 1],
    ArrowDown: () => (index < 0 ? names[0] : vertically(names, from, 1)),
    ArrowUp: () => vertically(names, from, -1),
    Home: () => names[0],
    End: () => names.at(-1),
  };
  if (!(event.key in moves)) return;
  event.preventDefault();
  moves[event.key]?.()?.focus();
});

// A click leaves the focus where it was, so that the arrows go on stepping the run.
document.addEventListener("mousedown", (event) => {
  if ((event.target as Element).closest?.(".outline button")) event.preventDefault();
});
