// The recipes of docs/embedding.md, taken from the page itself.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { saveLab, test } from "../support/hosting";
import { drawn, expect, position } from "./fixtures";

const DOC = readFileSync("docs/embedding.md", "utf8");
const section = (title: string): string => DOC.split(/^## /m).find((text) => text.startsWith(title)) ?? "";
const recipes = Array.from(section("Recipes").matchAll(/^### (.*?)$.*?^```(\w+)\n(.*?)^```/gms));

/** CommonMark's rule: a block that opens with a script or a block element is HTML, and any other is prose. */
function fromMarkdown(text: string): string {
  const render = (block: string): string =>
    /^<(script|div)\b/.test(block) ? block : `<p>${block.replaceAll("<", "&lt;")}</p>`;
  return text.split("\n\n").map(render).join("");
}

test("every recipe is found", () => {
  expect(recipes).toHaveLength(6);
  expect(DOC.match(/^```\w/gm)).toHaveLength(recipes.length);
});

for (const [, title, language, code = ""] of recipes) {
  test(`recipe: ${title}`, async ({ page, folder, publish }) => {
    const [site, course] = [await publish({ cors: false }), await publish({ root: folder, cors: false })];
    const text = code.replaceAll("https://example.org/lockstep/", site.url);
    const html = language === "markdown" ? fromMarkdown(text) : text;
    // A deck hides its slides, and scales the one that it shows.
    const deck =
      "<style>section { width: 960px; scale: 0.8 } section:not(.present) { display: none }</style>";
    writeFileSync(join(folder, "index.html"), `<!doctype html><meta charset="utf-8">${deck}${html}`);
    if (code.includes("lockstep-routing.html")) {
      await page.goto(`${site.url}#/routing?to=27&step=3`);
      await saveLab(page, folder);
    }
    await page.goto(course.url);
    await page.evaluate(() => document.querySelector("section")?.classList.add("present"));
    const frame = page.frameLocator("iframe");
    await expect(position(frame)).toHaveText("3 / 6");
    await expect(frame.locator(".picture").first()).toBeInViewport({ ratio: 0.95 });
    if (code.includes("<output>")) await expect(page.locator("output")).toHaveText("6 steps");
    const panels = code.match(/panels="?([a-z -]+)/)?.[1]?.split(" ");
    if (panels) await expect(frame.locator(".panel:visible")).toHaveCount(panels.length);
  });
}

test("the labs have the panels that are listed", async ({ page, publish }) => {
  const site = await publish();
  const rows = Array.from(section("Names of panels").matchAll(/^\| `([\w-]+)` \| (.*) \|$/gm));
  expect(rows.length).toBeGreaterThanOrEqual(20);
  for (const [, lab, names = ""] of rows) {
    await page.goto("about:blank");
    // With `panels`, a workbench has all its panels in the document, and not just those of its open tabs.
    await page.goto(`${site.url}#/${lab}?panels=`);
    await drawn(page);
    const ids = await page
      .locator(".panel")
      .evaluateAll((panels) => panels.map((panel) => panel.dataset.panel));
    expect.soft(ids.map((id) => `\`${id}\``).join(", "), lab).toBe(names);
  }
});
