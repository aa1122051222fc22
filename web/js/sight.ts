// Watches the panels. One that cannot be seen need not be drawn while a run plays, and one whose width has
// changed must be laid out again.

const SEEN = "data-seen";

// The transport covers the bottom of the window.
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) target.toggleAttribute(SEEN, isIntersecting);
  },
  { rootMargin: "0px 0px -80px 0px" },
);

const widths = new WeakMap<Element, number>();

const resizes = new ResizeObserver((entries) => {
  const hasChanged = entries.some(({ target }) => target.clientWidth !== widths.get(target));
  for (const { target } of entries) widths.set(target, target.clientWidth);
  // Drawing at once would resize the panels again within the observer's own turn.
  if (hasChanged) requestAnimationFrame(() => dispatchEvent(new Event("lockstep:remeasure")));
});

export function watchSight(element: Element, watching: boolean): void {
  if (watching) {
    widths.set(element, element.clientWidth);
    observer.observe(element);
    resizes.observe(element);
  } else {
    observer.unobserve(element);
    resizes.unobserve(element);
  }
}

export function isInSight(element: Element): boolean {
  return element.hasAttribute(SEEN);
}
