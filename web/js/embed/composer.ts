// composer.js: the content of the Embed dialog. The lecturer ticks what shows, and the preview and the code follow.

import { make } from "../html";
import { parameterOf } from "../link";
import { changed, elementCode, frameCode, hasElement, type Lists, siteOf, withLists } from "./code";
import { preview } from "./preview";

/** Texts by their names, in order. */
type Texts = Map<string, string>;

const PARTS = ["heading", "narration", "controls", "answer"];

document.head.append(Object.assign(document.createElement("style"), { textContent: STYLES }));

/** The page sends each name and its text in turn. */
function paired(list: string[]): Texts {
  const texts: Texts = new Map();
  for (let index = 0; index < list.length; index += 2) texts.set(list[index] ?? "", list[index + 1] ?? "");
  return texts;
}

/** The names in one of a link's lists, as core/protocol/src/presentation.rs reads them. */
function namesIn(link: string, key: string): string[] | undefined {
  const list = parameterOf(link, key)?.normalize("NFKC").toLowerCase();
  return list?.split(/[\s,;、]+/).filter(Boolean);
}

/** A group of boxes, with one more that ticks or clears them all. */
class Ticks {
  readonly element: HTMLFieldSetElement;
  readonly #boxes: HTMLInputElement[] = [];

  constructor(legend: string, allLabel: string, titles: Texts, isTicked: (name: string) => boolean) {
    const all = make("input", { type: "checkbox" });
    this.element = make("fieldset", {}, make("legend", {}, legend));
    this.element.append(make("label", { className: "all" }, all, allLabel));
    const texts = [...titles.values()];
    for (const [value, title] of titles) {
      const box = make("input", { type: "checkbox", value, checked: isTicked(value) });
      // Two machines side by side may each have a panel of the same title.
      const isShared = texts.indexOf(title) !== texts.lastIndexOf(title);
      this.#boxes.push(box);
      this.element.append(make("label", {}, box, isShared ? `${title} (${value})` : title));
    }

    const sumUp = (): void => {
      all.checked = this.named(false).length === 0;
      all.indeterminate = !all.checked && this.named(true).length > 0;
    };
    this.element.addEventListener("change", ({ target }) => {
      if (target === all) for (const box of this.#boxes) box.checked = all.checked;
      sumUp();
    });
    sumUp();
  }

  named(checked: boolean): string[] {
    return this.#boxes.filter((box) => box.checked === checked).map((box) => box.value);
  }

  /** The list for a link, which needs none if all are ticked. */
  chosen(): string[] | undefined {
    return this.named(false).length > 0 ? this.named(true) : undefined;
  }
}

/** A name in the link that the lab lacks just now may come with other settings, so it gets a box too. */
function withLinked(titles: Texts, linked: string[] | undefined): Texts {
  for (const name of linked ?? []) if (!titles.has(name)) titles.set(name, name);
  return titles;
}

/** Returns the three groups of boxes, ticked as the link has them, and a function that reads them. */
function choices(link: string, panelTitles: Texts, fieldTitles: Texts, say: (key: string) => string) {
  const hidden = namesIn(link, "hide") ?? [];
  const group = (key: string, titles: Texts, isHidden: (name: string) => boolean): Ticks => {
    const linked = key === "hide" ? undefined : namesIn(link, key);
    const isTicked = (name: string): boolean => !isHidden(name) && (linked?.includes(name) ?? true);
    return new Ticks(say(`embed.${key}`), say("embed.all"), withLinked(titles, linked), isTicked);
  };
  const partTitles = new Map(PARTS.map((part) => [part, say(`embed.${part}`)]));
  const parts = group("hide", partTitles, (name) => hidden.includes(name));
  const panels = group("panels", panelTitles, (name) => !PARTS.includes(name) && hidden.includes(name));
  const fields = group("fields", fieldTitles, () => false);

  function read(): Lists {
    const hide = parts.named(false);
    const cleared = panels.named(false);
    const ticked = panels.named(true);
    // A list of `panels` has no tabs, so a workbench that loses only a few of them keeps its shape by `hide`.
    const staysWorkbench =
      ticked.includes("program") &&
      cleared.length < ticked.length &&
      !namesIn(link, "panels") &&
      !cleared.some((name) => PARTS.includes(name));
    if (staysWorkbench) hide.push(...cleared);
    return {
      panels: staysWorkbench ? undefined : panels.chosen(),
      fields: fields.chosen(),
      hide: hide.length > 0 ? hide : undefined,
    };
  }
  return { groups: [parts.element, panels.element, fields.element], read };
}

/** If the clipboard refuses, the code is left selected. */
function copier(code: HTMLTextAreaElement, say: (key: string) => string): HTMLElement[] {
  const status = make("span", { role: "status" });
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(code.value);
      status.textContent = say("share.copied");
    } catch {
      status.textContent = say("share.by-hand");
      code.focus();
    }
  }
  return [make("button", { type: "button", className: "primary", onclick: copy }, say("share.copy")), status];
}

/** Fills the open dialog. Each list has names and their texts in turn. */
export function compose(address: string, panels: string[], fields: string[], words: string[]): void {
  const place = document.querySelector("dialog[open] .composer");
  if (!place) return;
  const texts = paired(words);
  const say = (key: string): string => texts.get(key) ?? key;
  const site = siteOf(address);
  const closing = new AbortController();
  const shown = preview(site, say("embed.preview"), closing.signal);
  const { groups, read } = choices(address, paired(panels), paired(fields), say);
  const wasAnswerHidden = read().hide?.includes("answer");

  const asFrame = make("input", { type: "radio", name: "embed-form", checked: true });
  const asElement = make("input", { type: "radio", name: "embed-form" });
  const forms = make("div", { role: "radiogroup", ariaLabel: say("embed.code"), hidden: !hasElement(site) });
  forms.append(make("label", {}, asFrame, "<iframe>"), make("label", {}, asElement, "<lockstep-lab>"));
  const code = make("textarea", { readOnly: true, rows: 3, onfocus: () => code.select() });
  const [copy = "", status] = copier(code, say);

  function follow(): void {
    const lists = read();
    // An answer that is hidden only now would be given away by the step at which the lab stands.
    const isNewlyHidden = lists.hide?.includes("answer") && !wasAnswerHidden;
    const link = changed(address, isNewlyHidden ? ["step", "fit"] : ["fit"]);
    code.value = (asElement.checked ? elementCode : frameCode)(site, link, lists, say("title"));
    status?.replaceChildren();
    shown.show(withLists(link, lists));
  }
  follow();

  const viewer = { className: "preview", role: "group", ariaLabel: say("embed.preview"), tabIndex: 0 };
  const advice = make("label", {}, say("share.embed-advice"), code);
  place.replaceChildren(
    make("div", { className: "ticks", onchange: follow }, ...groups),
    make("div", viewer, shown.frame),
    make("div", { className: "result", onchange: follow }, advice, forms, copy, status ?? ""),
  );
  // The page uses the dialog's elements again, and does not know of these.
  const clear = (): void => {
    closing.abort();
    place.replaceChildren();
  };
  place.closest("dialog")?.addEventListener("close", clear, { once: true });
}
