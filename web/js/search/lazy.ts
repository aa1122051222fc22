// The way to the search, which is fetched when a box first gets the focus. This is part of the start-up script, so
// the home page can be searched before any wasm has arrived. web/src/picker.rs draws the boxes.

import { loadScript } from "../assets";
import type * as Search from "./box";

/** Safari reports a key that ends a composition only by this code. */
const COMPOSING_KEY_CODE = 229;

let search: typeof Search | undefined;

/** What is typed while the search is on its way is obeyed when it arrives. After a failure, each event tries again. */
async function use(box: Element, act: (loaded: typeof Search) => void): Promise<void> {
  const failure = box.querySelector(".failure") as Element;
  try {
    search ??= await loadScript<typeof Search>("search.js");
  } catch {
    // Someone who has only opened the list of labs has no need of the search.
    if (box.querySelector("input")?.value) failure.setAttribute("role", "alert");
    return;
  }
  failure.removeAttribute("role");
  act(search);
}

function hear(event: Event): void {
  const target = event.target as Element;
  const box = target.closest?.(".search") ?? target.closest?.(".picker[open]")?.querySelector(".search");
  if (!box) return;

  // The input method's own keys, and a click on "Try again", must not close the picker.
  const { isComposing, keyCode } = event as KeyboardEvent;
  if (event.type === "keydown" && (isComposing || keyCode === COMPOSING_KEY_CODE)) {
    event.stopImmediatePropagation();
    return;
  }
  if (event.type === "click" && target.matches(".failure button")) {
    event.stopImmediatePropagation();
    box.querySelector("input")?.focus();
  }
  use(box, (loaded) => loaded.obey(box, event));
}

/** `/` and Ctrl+K lead to the box that is in sight, or else to the one in the picker. */
function reach(event: KeyboardEvent): void {
  const origin = event.target as HTMLElement;
  const isSlash = event.key === "/" && !origin.closest?.("input[type=text], textarea, [contenteditable]");
  const isWanted = event.ctrlKey || event.metaKey ? event.key === "k" : isSlash;
  if (!isWanted || event.defaultPrevented || document.querySelector("dialog[open]")) return;

  const boxes = [...document.querySelectorAll<HTMLElement>(".search")];
  const picker = document.querySelector<HTMLDetailsElement>(".picker");
  const inSight = boxes.find((box) => !picker?.contains(box) && box.offsetParent);
  const box = inSight ?? picker?.querySelector(".search");
  if (!box) return;
  event.preventDefault();
  if (picker && !inSight) picker.open = true;
  box.querySelector("input")?.focus();
  use(box, (loaded) => loaded.returnTo(origin));
}

/** With a keyboard at hand, the picker opens ready for typing. On a phone, the keys would cover the list. */
function enterPicker({ target }: Event): void {
  if ((target as Element).matches(".picker[open]") && matchMedia("(pointer: fine)").matches)
    (target as Element).querySelector("input")?.focus();
}

for (const type of ["focusin", "input", "compositionend", "keydown", "click"])
  addEventListener(type, hear, { capture: true });
addEventListener("keydown", reach);
addEventListener("toggle", enterPicker, { capture: true });
