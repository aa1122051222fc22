// The keys of a row of tabs. Tab reaches the open one, and the arrows open the others.

const tabAt = (target: EventTarget | null): HTMLElement | null =>
  target instanceof Element ? target.closest('[role="tab"]') : null;

function destination(key: string, index: number, count: number): number | undefined {
  if (key === "ArrowRight") return (index + 1) % count;
  if (key === "ArrowLeft") return (index + count - 1) % count;
  if (key === "Home") return 0;
  if (key === "End") return count - 1;
  return undefined;
}

document.addEventListener("keydown", (event) => {
  const tab = tabAt(event.target);
  if (!tab?.parentElement || event.altKey || event.metaKey) return;
  const row = Array.from(tab.parentElement.querySelectorAll<HTMLElement>('[role="tab"]'));
  const index = destination(event.key, row.indexOf(tab), row.length);
  if (index === undefined) return;
  event.preventDefault();
  row[index]?.focus();
  row[index]?.click();
});

// A click leaves the focus where it was, so that the arrows go on stepping the run.
document.addEventListener("mousedown", (event) => {
  if (tabAt(event.target)) event.preventDefault();
});
