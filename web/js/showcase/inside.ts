// Makes the lab in the home page's frame a mere picture, which leaves no trace and takes nothing from the page.

import { SHOWCASE } from "./name";

export function becomeShowcase(): void {
  if (window.name !== SHOWCASE) return;
  // The lab then finds no storage, as in a sandbox, so it neither keeps drafts nor touches the user's own.
  for (const storage of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, storage, { value: null });
  // A click would move the focus into the frame, and the keys that scroll or search with it.
  addEventListener("mousedown", (event) => event.preventDefault());
  document.head.append(Object.assign(document.createElement("style"), { textContent: STYLES }));
}
