// The build draws the home page and the standby into index.html, once for each language (web/src/home.rs). The
// live page shows those same elements, which keeps their pictures and words out of the wasm and the catalogs.

const homes = new Map<string, Element>();
const standbys = new Map<string, Element>();
const pictures = new Map<string, Node>();

/** Call it once the document is parsed, and before the live page takes their place. */
export function keepWelcome(): void {
  for (const welcome of document.querySelectorAll<HTMLElement>(".welcome")) {
    homes.set(welcome.lang, welcome.querySelector(".home") as Element);
    standbys.set(welcome.lang, welcome.querySelector(".standby") as Element);
  }
}

export const standbyOf = (language: string): Element | undefined => standbys.get(language);

/** index.html holds the cards' pictures only once, so they move to the home page that is asked for. */
export function homePage(language: string): Element {
  const home = homes.get(language) as Element;
  const blanks = home.querySelectorAll(".picture");
  for (const other of homes.values()) {
    if (other === home) continue;
    for (const [index, drawn] of other.querySelectorAll(".picture").entries())
      blanks[index]?.append(...drawn.childNodes);
  }
  return home;
}

export function cardOf(language: string, lab: string): Element | null | undefined {
  const picture = homePage(language).querySelector(`.card [data-card="${CSS.escape(lab.toLowerCase())}"]`);
  return picture?.parentElement;
}

/** A copy of the picture on a lab's card. It is the same copy each time, so the page need not replace it. */
export function cardPicture(lab: string): Node {
  const card = cardOf(document.documentElement.lang, lab) as Element;
  const picture = pictures.get(lab) ?? (card.firstElementChild as Element).cloneNode(true);
  pictures.set(lab, picture);
  return picture;
}
