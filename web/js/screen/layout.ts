// Shows only the panels, fields and parts that a link has chosen, by a style sheet that hides the rest.

/** The parts that `hide` may name, with their selectors. The page itself hides the answer, and any panel named there. */
const PARTS = new Map([
  ["heading", ".heading > :not(a)"],
  ["narration", ".narration"],
  // A reader must still be able to ask for an answer that is hidden.
  ["controls", ".controls > :not(.reveal), .controls:not(:has(.reveal))"],
]);

/** The names in one of the link's lists, or `undefined` if it has no such list. */
type Names = string[] | undefined;

const root = document.documentElement;
const sheet = document.createElement("style");
let checker: MutationObserver | undefined;

/** The selector ends in one that matches nothing, so that an empty list is valid too. */
const anyOf = (attribute: string, values: string[]): string =>
  [...values.map((value) => `[${attribute}=${CSS.escape(value)}]`), ":not(*)"].join();

function hiddenSelectors(panels: Names, fields: Names, hide: Names): string[] {
  const hidden = (hide ?? []).flatMap((name) => PARTS.get(name) ?? []);
  if (hide?.includes("narration") && hide.includes("controls")) hidden.push(".transport:not(:has(.reveal))");
  if (panels) {
    const chosen = anyOf("data-panel", panels);
    hidden.push(`.panel:not(${chosen})`, `.twins:not(:has(${chosen}))`);
  }
  if (fields) {
    // A field with a mistake stays, or the reader could not mend it.
    const chosen = `:has(${anyOf("name", fields)}, [aria-invalid])`;
    hidden.push(`.field:not(${chosen})`, `.form:not(${chosen})`, ".form .more");
    hidden.push(`.field-notes > :not(${anyOf("data-field", fields)})`);
  }
  return hidden;
}

function valuesOnPage(selector: string, attribute: string): (string | null)[] {
  return Array.from(document.querySelectorAll(selector), (part) => part.getAttribute(attribute));
}

/** These include the panels that are hidden, and so are not on the page. */
const panelsOfRun = (): string[] => valuesOnPage(".lab", "data-panel-ids")[0]?.split(" ") ?? [];

/** Panels and fields come and go with the settings, so a name that is missing now is no error. */
function warnOfMissing(key: string, names: Names, present: (string | null)[]): void {
  for (const name of names ?? []) {
    if (!present.includes(name))
      console.warn(`Lockstep: “${name}” in ${key} is not among: ${present.join(", ")}`);
  }
}

export function showLayout(panels: Names, fields: Names, hide: Names, fitsFrame: boolean): void {
  root.toggleAttribute("data-panels", panels !== undefined);
  root.toggleAttribute("data-fit", fitsFrame && parent !== window);
  const selectors = hiddenSelectors(panels, fields, hide);
  sheet.textContent = selectors.map((selector) => `${selector}{display:none!important}`).join("");
  document.head.append(sheet);

  checker?.disconnect();
  checker = new MutationObserver((_, observer) => {
    if (!document.querySelector('.lab[aria-busy="false"]')) return;
    observer.disconnect();
    const panelNames = [...valuesOnPage(".panel[data-panel]", "data-panel"), ...panelsOfRun()];
    warnOfMissing("panels", panels, panelNames);
    warnOfMissing("fields", fields, valuesOnPage(".field [name]", "name"));
    warnOfMissing("hide", hide, [...PARTS.keys(), "answer", ...panelsOfRun()]);
  });
  checker.observe(document.body, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
}
