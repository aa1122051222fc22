// Hiding the answer, and the clicker.

import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { drawn, expect, field, LABS, panel, position, press, settled, test } from "./fixtures";

const headline = (page: Page) => page.locator(".headline").first();

/** What only the end of a run can tell, in the places where any lab says it. */
const ANSWERS = [
  ".headline",
  ".figures",
  ".note:is(.good, .caution, .bad)",
  ".code-margin",
  ".cm-lintRange",
  ".badge.bad",
  ".field-notes p",
  ".scrubber",
  '[data-panel^="working"]',
  '[data-panel^="answer"]',
  '[data-panel="checks"]',
  '[data-panel="comparison"]',
].join();

async function expectNoAnswer(page: Page): Promise<void> {
  await expect(position(page)).toHaveText(/\/ \?$/);
  await expect(page.locator(ANSWERS)).toHaveCount(0);
  await expect(page.locator("main")).not.toContainText("⁇");
}

for (const lab of LABS) {
  test(`${lab}: nothing gives the answer away until it is asked for`, async ({ page, open }) => {
    await open(`#/${lab}`);
    await settled(page);
    const headlines = await page.locator(".headline").allTextContents();
    await page.keyboard.press("h");
    await expect(position(page)).toHaveText("0 / ?");
    const spoken = await page.locator("main").ariaSnapshot();
    for (const answer of headlines) expect(spoken).not.toContain(answer);
    await page.keyboard.press("PageDown");
    await expect(position(page)).toHaveText("1 / ?");
    await expectNoAnswer(page);
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await expectNoAnswer(page);
    }
    await page.keyboard.press("h");
    await expect(position(page)).toHaveText(/^1 \/ \d/);
  });
}

test("the menu hides each run's answer, until the run ends or the button is pressed", async ({
  page,
  open,
}) => {
  await open("#/routing?to=27&step=3");
  await page.locator(".menu.more summary").press("Enter");
  await page.getByRole("button", { name: "Hide the answer" }).press("Enter");
  await expect(page).toHaveURL(/step=0&hide=answer$/);
  await expect(panel(page, "network").locator(".caption")).toHaveText("0");
  await expect(field(page, "example")).toBeVisible();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await panel(page, "network").locator("text", { hasText: /^27$/ }).hover({ force: true });
  await expect(panel(page, "network")).toContainText("hidden with the answer");

  await page.keyboard.press("End");
  await expect(headline(page)).toHaveText("6 steps");
  await field(page, "to").fill("9");
  await expect(position(page)).toHaveText("0 / ?");
  await page.getByRole("button", { name: "Show the answer" }).press("Enter");
  await expect(headline(page)).toHaveText("2 steps");
  await expect(page.locator(".reveal")).toBeFocused();

  await press(page, "Stop hiding answers");
  await expect(page).not.toHaveURL(/hide=/);
  await field(page, "to").fill("1");
  await expect(headline(page)).toHaveText("1 step");
});

test("a link's step is kept, and a program's faults wait with its answer", async ({ page, open }) => {
  await open("#/gpu?example=race-bug&step=2&hide=answer");
  await settled(page);
  await expect(position(page)).toHaveText("2 / ?");
  await expectNoAnswer(page);
  await expect(page.getByRole("tab", { name: "Problems ?" })).toBeVisible();
  await expect(field(page, "example").locator(":checked")).toHaveText(/^Example \d+$/);
  await press(page, "Show the answer");
  await expect(page.locator(".badge.bad")).toBeVisible();
});

test("a pinned comparison is an answer too", async ({ page, open }) => {
  await open("#/routing");
  await page.locator(".pin-button").click();
  await field(page, "to").fill("9");
  await expect(panel(page, "comparison")).toBeVisible();
  await page.locator(".play").press("h");
  await expectNoAnswer(page);
  await page.keyboard.press("h");
  await expect(panel(page, "comparison")).toBeVisible();
});

test("an embed with no controls can still show its answer", async ({ page, site, host }) => {
  const markup = `<script src="${site}embed.js"></script>
    <lockstep-lab link="#/occupancy" hide="answer controls narration"></lockstep-lab>`;
  await page.goto(host + encodeURIComponent(markup));
  const lab = page.frameLocator("iframe");
  await drawn(lab);
  await expect(lab.locator(".transport button:visible")).toHaveText([/Show the answer/]);
  await expect(lab.getByRole("link", { name: /Open in/ })).toHaveAttribute("href", /hide=answer/);
  await page.evaluate(() => document.querySelector("lockstep-lab")?.reveal());
  await expect(lab.locator(".headline")).toHaveText("83.33% occupancy");
});

test("a clicker steps wherever the focus is, but for the editor", async ({ page, open }) => {
  await open("#/pipeline?step=0");
  const controls = ["example", "stages", "tasks"].map((name) => field(page, name).first());
  controls.push(page.locator(".scrubber input"), page.locator(".play"));
  for (const [index, control] of controls.entries()) {
    await control.press("PageDown");
    await expect(position(page)).toHaveText(`${index + 1} / 21`);
  }
  await page.keyboard.press("PageUp");
  await expect(position(page)).toHaveText("4 / 21");

  await open("#/array?step=2");
  await page.locator(".cm-content").press("PageDown");
  await page.locator(".play").press("PageUp");
  await expect(position(page)).toHaveText(/^1 \//);
});
