// search.js: makes a search box a combobox. The focus stays in its field, and the arrow keys move through the list
// of what is found. Only one box has a list at a time.

import { activate, activeOption, drawList, optionsOf } from "./list";
import { finder } from "./matching";

const find = finder(SEARCH_INDEX.entries, SEARCH_INDEX.simplified);

/** The box whose list is shown, and the query that the list is for. */
let shown: { box: Element; list: HTMLElement; query: string } | undefined;
/** Where the focus was when a shortcut brought it to the box. */
let origin: HTMLElement | undefined;

const fieldOf = (box: Element): HTMLInputElement => box.querySelector("input") as HTMLInputElement;

function close(): void {
  if (!shown) return;
  const field = fieldOf(shown.box);
  field.setAttribute("aria-expanded", "false");
  field.removeAttribute("aria-controls");
  field.removeAttribute("aria-activedescendant");
  shown.list.remove();
  shown = undefined;
}

function clear(box: Element): void {
  fieldOf(box).value = "";
  if (shown?.box === box) close();
}

/** Brings the list up to date with the field. */
function update(box: Element, { isComposing = false } = {}): void {
  const field = fieldOf(box);
  const query = field.value.trim();
  if (shown?.box === box && shown.query === query) return;
  const matches = find(query);
  // Pinyin on its way to a character finds nothing, and should not be told so.
  if (isComposing && matches.length === 0) return;
  close();
  if (!query) return;

  const list = drawList(field, matches);
  // The field keeps the focus, and a phone its keyboard, while the list is clicked.
  list.onmousedown = (event): void => event.preventDefault();
  box.append(list);
  shown = { box, list, query };
  activate(field, optionsOf(list)[0]);
}

/** The one after or before `current`, round the ends. */
function neighbour<Item>(items: Item[], current: Item, direction: number): Item | undefined {
  const place = items.indexOf(current);
  if (place < 0) return items.at(direction > 0 ? 0 : -1);
  return items.at((place + direction) % items.length);
}

/** With no query, the arrow keys go through the picker's own list of labs. */
function move(box: Element, direction: number): void {
  const field = fieldOf(box);
  if (shown?.box === box) {
    activate(field, neighbour(optionsOf(shown.list), activeOption(shown.list), direction));
    return;
  }
  const labs = box.closest(".picker")?.querySelectorAll<HTMLElement>(".labs a") ?? [];
  neighbour([field, ...labs], document.activeElement as HTMLElement, direction)?.focus();
}

/** Esc empties the field, and then gives the focus back. It must not also stop the lab's run. */
function backOut(box: Element, event: Event): void {
  event.preventDefault();
  if (fieldOf(box).value) {
    // This keeps the picker open.
    event.stopImmediatePropagation();
    clear(box);
  } else if (origin) {
    const before = origin;
    fieldOf(box).blur();
    before.focus();
  }
}

function press(box: Element, event: KeyboardEvent): void {
  if (event.key === "Escape") {
    backOut(box, event);
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    update(box);
    move(box, event.key === "ArrowDown" ? 1 : -1);
  } else if (event.key === "Enter" && event.target === fieldOf(box)) {
    event.preventDefault();
    update(box);
    if (shown?.box === box) activeOption(shown.list)?.click();
  }
}

function click(box: Element, event: MouseEvent): void {
  const isForAnotherTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!(event.target as Element).closest("a[role=option]")) {
    update(box);
  } else if (!isForAnotherTab) {
    // A link that has left the document is not followed, so the list goes a moment later.
    setTimeout(() => {
      clear(box);
      fieldOf(box).blur();
    });
  }
}

/** Takes an event in a box, or in the picker around it. The user may have left while this script was on its way. */
export function obey(box: Element, event: Event): void {
  if (event.type === "click") click(box, event as MouseEvent);
  else if (!(box.closest(".picker") ?? box).contains(document.activeElement)) return;
  else if (event.type === "keydown") press(box, event as KeyboardEvent);
  else update(box, event as InputEvent);
}

export function returnTo(element: HTMLElement): void {
  if (!element.closest?.(".search, .picker")) origin = element;
}

/** The picker's list stays for as long as the picker is open. */
function leave({ target }: Event): void {
  if (target instanceof Element && target.closest(".search, .picker[open]")) {
    if (!shown || shown.box.contains(target) || shown.box.closest(".picker")) return;
  } else {
    origin = undefined;
  }
  close();
}

function clearClosedPicker({ target }: Event): void {
  const box =
    (target as Element).matches(".picker:not([open])") && (target as Element).querySelector(".search");
  if (box) clear(box);
}

addEventListener("pointerdown", leave);
addEventListener("focusin", leave);
addEventListener("toggle", clearClosedPicker, { capture: true });
addEventListener("hashchange", () => document.querySelectorAll(".search").forEach(clear));
document.head.append(Object.assign(document.createElement("style"), { textContent: STYLES }));
