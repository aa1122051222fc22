// The little that scripts must know of a link, because they run before the page's wasm or without it.
// core/protocol/src/address.rs has the rules, and the page reads and writes links only by those.
// Both are tested on the links of tests/conformance/data/addresses.json.

function split(link: string): { path: string; query: string } {
  const fragment = link.slice(link.indexOf("#") + 1).trim();
  const [path = "", query = ""] = fragment.split(/\?(.*)/s);
  return { path, query };
}

/** The lab or other page that a link names, with or without the site's address. Empty for the home page. */
export const routeOf = (link: string): string => split(link).path.replace(/^\/+|\/+$/g, "");

/** Each `key=value` as it is written. A link copied out of HTML source has its ampersands escaped. */
export const piecesOf = (link: string): string[] =>
  split(link)
    .query.split(/&(?:amp;)?/)
    .filter(Boolean);

/** A packed value's key ends in `.z`, which is no part of its name. */
export const keyOf = (piece: string): string => piece.replace(/(\.z)?(=.*)?$/s, "").toLowerCase();

export function parameterOf(link: string, key: string): string | undefined {
  const piece = piecesOf(link).find((piece) => keyOf(piece) === key);
  return piece && [...new URLSearchParams(piece).values()][0];
}
