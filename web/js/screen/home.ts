// The home page is drawn by the build, once for each language. The live page shows those same elements, which
// keeps their pictures and words out of every edition's wasm and catalogs.

import { COMPANIONS, labOf } from "../engines";

const pages = new Map<string, Element>();
const plainLinks = new Map<Element, string>();

/** Call it before the live page takes their place. */
export function keepHomePages(): void {
  for (const page of document.querySelectorAll(".welcome main")) {
    pages.set(page.closest("[lang]")?.getAttribute("lang") ?? "", page);
    for (const link of page.querySelectorAll('[href^="#/"]'))
      plainLinks.set(link, link.getAttribute("href") ?? "");
  }
}

/** index.html holds the cards' pictures once, so they move to the page that is shown. */
export function illustrate(language: string): Element {
  const page = pages.get(language) as Element;
  const blanks = page.querySelectorAll(".picture");
  for (const other of pages.values()) {
    if (other === page) continue;
    for (const [index, drawn] of other.querySelectorAll(".picture").entries())
      blanks[index]?.append(...drawn.childNodes);
  }
  return page;
}

export function homePage(language: string, query: string): Element {
  for (const [link, plain] of plainLinks) {
    const view = COMPANIONS.includes(labOf(plain)) ? query.replace(/.projector=1/, "") : query;
    link.setAttribute("href", plain + (plain.includes("?") ? view.replace("?", "&") : view));
  }
  return illustrate(language);
}
