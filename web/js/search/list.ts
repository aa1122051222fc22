// Draws what a search has found, grouped by kind and in the language of the page.

import { parameterOf } from "../link";
import type { Entry, Kind } from "./index";
import type { Match } from "./matching";

/** A longer group shows this many, and a row that unfolds the rest. */
const FIRST_FEW = 4;
const LIST_ID = "search-list";
/** The parameters that say how the site looks, which stay with the user from page to page. */
const CARRIED = ["lang", "theme", "projector"];

const root = document.documentElement;
/** Says how many were found. A live region must be on the page before its text is. */
const status = element("p", "unseen");
let options = 0;

function say(key: string, count = 0): string {
  return (SEARCH_INDEX.messages[root.lang]?.[`search.${key}`] ?? "").replace("{count}", `${count}`);
}

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function carrying(link: string): string {
  let carried = link;
  for (const key of CARRIED) {
    const value = parameterOf(location.hash, key);
    if (value) carried += `${carried.includes("?") ? "&" : "?"}${key}=${encodeURIComponent(value)}`;
  }
  return carried;
}

export const optionsOf = (list: Element): HTMLElement[] => [
  ...list.querySelectorAll<HTMLElement>("[role=option]"),
];

export function activeOption(list: Element): HTMLElement | undefined {
  return list.querySelector<HTMLElement>("[aria-selected=true]") ?? undefined;
}

/** Makes this the option that Enter chooses. */
export function activate(field: Element, option: HTMLElement | undefined, { scrolls = true } = {}): void {
  const list = option?.closest(".found");
  if (!option || !list) return;
  activeOption(list)?.setAttribute("aria-selected", "false");
  option.setAttribute("aria-selected", "true");
  field.setAttribute("aria-activedescendant", option.id);
  if (scrolls) option.scrollIntoView({ block: "nearest" });
}

function asOption(field: Element, row: HTMLElement): HTMLElement {
  row.id = `search-option-${++options}`;
  row.tabIndex = -1;
  row.setAttribute("role", "option");
  row.setAttribute("aria-selected", "false");
  row.onmousemove = (): void => activate(field, row, { scrolls: false });
  return row;
}

function entryRow(field: Element, { title, detail, link }: Entry): HTMLElement {
  const name = element("b", "", title[root.lang] ?? "");
  const row = element("a", "", name, " ", element("span", "", detail[root.lang] ?? ""));
  row.setAttribute("href", carrying(link[root.lang] ?? ""));
  return asOption(field, row);
}

function unfoldingRow(field: Element, rest: Entry[]): HTMLElement {
  const row = asOption(field, element("div", "rest", say("rest", rest.length)));
  row.onclick = (): void => {
    const rows = rest.map((entry) => entryRow(field, entry));
    row.replaceWith(...rows);
    activate(field, rows[0]);
  };
  return row;
}

function group(field: Element, kind: Kind, entries: Entry[]): HTMLElement {
  // A row that unfolds only one would take as much room as that one.
  const count = entries.length > FIRST_FEW + 1 ? FIRST_FEW : entries.length;
  const rows = entries.slice(0, count).map((entry) => entryRow(field, entry));
  if (count < entries.length) rows.push(unfoldingRow(field, entries.slice(count)));

  const name = say(`kind.${kind}`);
  const heading = element("div", "kind", name);
  heading.setAttribute("aria-hidden", "true");
  const made = element("div", "", heading, ...rows);
  made.setAttribute("role", "group");
  made.setAttribute("aria-label", name);
  return made;
}

/** The list for this field. The kind with the best match comes first. */
export function drawList(field: Element, matches: Match<Entry>[]): HTMLElement {
  const entries = matches.map(({ entry }) => entry);
  status.textContent = entries.length > 0 ? say("count", entries.length) : say("none");
  if (entries.length === 0) return element("div", "found", element("p", "", say("none")));

  const list = element("div", "found");
  for (const kind of new Set(entries.map((entry) => entry.kind))) {
    const ofKind = entries.filter((entry) => entry.kind === kind);
    list.append(group(field, kind, ofKind));
  }
  list.id = LIST_ID;
  list.tabIndex = -1;
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", say("results"));
  field.setAttribute("aria-controls", LIST_ID);
  field.setAttribute("aria-expanded", "true");
  return list;
}

status.setAttribute("aria-live", "polite");
status.style.top = "0";
document.body.append(status);
