// What a companion takes from the prerendered home page, which is there in each language until it starts.

import { labOf } from "../engines";

const pages: HTMLElement[] = [];
const within = (language: string, selector: string): Element[] => [
  ...(pages.find(({ lang }) => lang === language)?.querySelectorAll(selector) ?? []),
];
const linkOf = (anchor: Element): string => anchor.getAttribute("href") ?? "";

/** Call it before the companion takes their place. */
export function keepWelcome(): void {
  pages.push(...document.querySelectorAll<HTMLElement>(".welcome"));
}

/** The pages that are no lab. */
export const guides = (): { link: string; name: string }[] =>
  within(document.documentElement.lang, ".guides a").map((guide) => ({
    link: linkOf(guide),
    name: guide.textContent ?? "",
  }));

/** Only the English page holds the pictures. */
export const emblem = (lab: string): Node | undefined =>
  within("en", `.card[href="#/${lab}"] .picture`)[0]?.cloneNode(true);

export const labsInTeachingOrder = (): string[] => within("en", ".card").map((card) => labOf(linkOf(card)));
