// A lecturer's clicker sends PageDown and PageUp. They become events of the window, which a lab or a lesson obeys.

export type Click = "forward" | "back";

const CLICK_OF_KEY = new Map<string, Click>([
  ["PageDown", "forward"],
  ["PageUp", "back"],
]);

/** A field for a list is a text area of one row, which has no pages to turn. */
function hasOwnPages(target: EventTarget | null): boolean {
  if (target instanceof HTMLTextAreaElement && (target.rows > 1 || target.value.includes("\n"))) return true;
  return target instanceof Element && target.closest("dialog, .cm-editor") !== null;
}

addEventListener("keydown", (event) => {
  const click = CLICK_OF_KEY.get(event.key);
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
  if (!click || hasModifier || event.isComposing || event.defaultPrevented) return;
  if (hasOwnPages(event.target) || !document.querySelector(".transport, .learn-lesson")) return;
  event.preventDefault();
  dispatchEvent(new Event(`lockstep:${click}`));
});
