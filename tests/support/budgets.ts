// How many bytes each page may take until it is usable, and how those are counted.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Browser } from "@playwright/test";
import { LABS } from "../../web/build/labs";
import { STARTER } from "../../web/js/engines";

export interface Budget {
  name: string;
  /** Empty for the home page. */
  link: string;
  kilobytes: number;
}

/** By engine. The starter's labs are a course's first. The others here hold the C++ compiler and its library. */
const ENGINE_BUDGETS: Record<string, number> = { [STARTER]: 700, lanes: 2000, parallel: 2000, compare: 2000 };
const ANY_PAGE = 1500;

export const BUDGETS: Budget[] = [
  { name: "home", link: "", kilobytes: 40 },
  ...LABS.map(({ name, engine }) => ({
    name,
    link: `#/${name}`,
    kilobytes: ENGINE_BUDGETS[engine] ?? ANY_PAGE,
  })),
  { name: "course map", link: "#/learn", kilobytes: ANY_PAGE },
  { name: "exercises", link: "#/exercises", kilobytes: ANY_PAGE },
];

/** Adds up every file that the browser asks for until the page is usable, gzipped at the default level. */
export async function kilobytesUntilUsable(browser: Browser, site: string, link: string): Promise<number> {
  // The Chinese catalogs are the largest.
  const context = await browser.newContext({ locale: "zh-TW", serviceWorkers: "block" });
  let bytes = 0;
  await context.route(`${site}**`, (route) => {
    const file = route.request().url().slice(site.length).replace(/#.*/, "") || "index.html";
    // The home page has to be readable with everything else held back.
    if (!link && file !== "index.html") return;
    // Only once a page is usable does it fetch this, to keep the site for use offline.
    if (!file.endsWith("/offline.js")) bytes += gzipSync(readFileSync(`dist/${file}`)).length;
    return route.continue();
  });

  const page = await context.newPage();
  await page.goto(site + link);
  const usable = link ? 'main[aria-busy="false"] :is(.panel, h2)' : ".home .card:visible";
  await page.locator(usable).first().waitFor();
  if (await page.locator(".editor").count()) await page.locator(".cm-content").waitFor();
  await context.close();
  return bytes / 1000;
}
