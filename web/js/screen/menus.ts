// Closes the header's menus, as people expect: on a choice, on Esc, and when the pointer or the focus goes elsewhere.

const openMenus = (): NodeListOf<HTMLDetailsElement> => document.querySelectorAll(".menu[open]");

/** The focus would be lost with the entries, so it goes back to the menu's name. */
function close(menu: HTMLDetailsElement): void {
  if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
  menu.open = false;
}

function closeOthers({ target }: Event): void {
  for (const menu of openMenus()) if (!(target instanceof Node && menu.contains(target))) close(menu);
}

addEventListener("pointerdown", closeOthers);
addEventListener("focusin", closeOthers);

// This comes before the entry's own handler, so that a dialog which that opens gives the focus back to the menu.
addEventListener(
  "click",
  ({ target }) => {
    const entry = target instanceof Element ? target.closest(".menu .entries :is(a, button)") : null;
    if (entry) openMenus().forEach(close);
  },
  { capture: true },
);

addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || openMenus().length === 0) return;
    event.preventDefault();
    openMenus().forEach(close);
  },
  { capture: true },
);
