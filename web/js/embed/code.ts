// The link and the code of an embed, from what the lecturer has ticked.

import { keyOf, piecesOf, routeOf } from "../link";

/** The lists of a link that choose what shows. One that is `undefined` is left out. */
export type Lists = Record<"panels" | "fields" | "hide", string[] | undefined>;

const quoted = (text: string): string =>
  text.replace(/[&"<>]/g, (mark) => ({ "&": "&amp;", '"': "&quot;", "<": "&lt;" })[mark] ?? "&gt;");

export const siteOf = (address: string): string => address.replace(/#.*/s, "");

/** The link, from its `#` on, without the parameters in `dropped` and with the pieces in `added`. */
export function changed(link: string, dropped: string[], added: string[] = []): string {
  const kept = piecesOf(link).filter((piece) => !dropped.includes(keyOf(piece)));
  return `#/${routeOf(link)}?${[...kept, ...added].join("&")}`;
}

function given(lists: Lists): [string, string[]][] {
  return Object.entries(lists).filter((entry): entry is [string, string[]] => entry[1] !== undefined);
}

export function withLists(link: string, lists: Lists): string {
  const pieces = given(lists).map(([key, names]) => `${key}=${names.map(encodeURIComponent).join()}`);
  return changed(link, Object.keys(lists), pieces);
}

export function frameCode(site: string, link: string, lists: Lists, title: string): string {
  const look = 'width="100%" height="720" style="border:0" loading="lazy"';
  return `<iframe src="${quoted(site + withLists(link, lists))}" title="${quoted(title)}" ${look}></iframe>`;
}

/** Only a hosted site has embed.js beside its page. A saved lab has none. */
export const hasElement = (site: string): boolean =>
  /^https?:/.test(site) && /\/(index\.html)?$/.test(new URL(site).pathname);

export function elementCode(site: string, link: string, lists: Lists, title: string): string {
  const attributes = [
    ["link", changed(link, [...Object.keys(lists), "embed"])],
    ...given(lists).map(([key, names]) => [key, names.join(" ")]),
    ["title", title],
  ].map(([name, value = ""]) => `${name}="${quoted(value)}"`);
  const script = `<script src="${quoted(new URL("embed.js", site).href)}"></script>`;
  return `${script}\n<lockstep-lab ${attributes.join(" ")}></lockstep-lab>`;
}
