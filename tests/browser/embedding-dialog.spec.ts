// The Embed dialog, and where the transport lies in what it makes.

import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { drawn, expect, field, panel, position, test } from "./fixtures";

const preview = (page: Page) => page.frameLocator("dialog iframe");
const code = (page: Page) => page.locator("dialog textarea");
const box = (page: Page, group: string, name: string) =>
  page.getByRole("group", { name: group }).getByRole("checkbox", { name, exact: true });

async function openDialog(page: Page): Promise<void> {
  await page.locator(".menu.share summary").press("Enter");
  await page.getByRole("button", { name: "Embed" }).press("Enter");
  await drawn(preview(page));
}

test("the preview and the code follow the ticks, and nothing is kept", async ({ page, open, host }) => {
  await open("#/pipeline");
  const kept = () => page.evaluate(() => [history.length, { ...localStorage }, { ...sessionStorage }]);
  const before = await kept();
  await openDialog(page);
  await expect(code(page)).not.toHaveValue(/panels=|fields=|hide=/);

  await box(page, "Panels", "All").press("Space");
  await box(page, "Panels", "Space-time diagram").press("Space");
  await box(page, "Fields", "All").press("Space");
  await box(page, "Parts", "Answer, from the start").press("Space");
  await expect(code(page)).toHaveValue(/&amp;panels=space-time&amp;fields=&amp;hide=answer"/);
  await expect(position(preview(page))).toHaveText("0 / ?");
  await expect(preview(page).locator(".field:visible")).toHaveCount(0);
  expect(await kept()).toEqual(before);

  await page.getByRole("radio", { name: "<lockstep-lab>" }).press("Space");
  await page.goto(host + encodeURIComponent(await code(page).inputValue()));
  const lab = page.frameLocator("iframe");
  await expect(position(lab)).toHaveText("0 / ?");
  await expect(lab.locator(".panel:visible")).toHaveAttribute("data-panel", "space-time");
});

test("the dialog starts from the link, lists what is hidden, and fits a phone", async ({ page, open }) => {
  await page.setViewportSize({ width: 390, height: 740 });
  await open("#/routing?panels=network,diameter&fields=to&hide=heading,answer");
  await openDialog(page);
  const ticked = page.locator("dialog [type=checkbox]:checked");
  const names = await ticked.evaluateAll((boxes: HTMLInputElement[]) => boxes.map(({ value }) => value));
  expect(names).toEqual(["narration", "controls", "network", "diameter", "to"]);
  await expect(page.getByRole("checkbox", { name: /^Diameter against size/ })).toBeChecked();
  await expect(page.getByRole("button", { name: "Copy", exact: true })).toBeInViewport({ ratio: 1 });
  const axe = new AxeBuilder({ page }).options({ iframes: false }).setLegacyMode();
  expect((await axe.analyze()).violations).toEqual([]);

  await box(page, "Panels", "All").check();
  await expect(code(page)).not.toHaveValue(/panels=/);
  await page.keyboard.press("Escape");
  await expect(page.locator("iframe")).toHaveCount(0);
  await openDialog(page);
  await expect(code(page)).toHaveValue(/panels=network,diameter/);
});

for (const width of [1200, 390]) {
  test(`at ${width} px, an element has its transport right under its picture`, async ({
    page,
    site,
    host,
  }) => {
    await page.setViewportSize({ width, height: 800 });
    for (const [attributes, picture] of [
      ['link="#/routing"', "network"],
      ['link="#/gpu-chip"', "chip"],
      ['link="#/array" panels="program machine memory working"', "machine"],
    ] as const) {
      const markup = `<script src="${site}embed.js"></script><lockstep-lab ${attributes}></lockstep-lab>`;
      await page.goto(host + encodeURIComponent(markup));
      const lab = page.frameLocator("iframe");
      await drawn(lab);
      async function gap(): Promise<number> {
        const above = await panel(lab, picture).boundingBox();
        const below = await lab.locator(".transport").boundingBox();
        return above && below ? Math.abs(below.y - above.y - above.height) : Number.NaN;
      }
      await expect.poll(gap).toBeLessThan(20);
    }
  });
}

test("the element opens the tab that it names, and a clicker steps it", async ({ page, site, host }) => {
  const markup = `<script src="${site}embed.js"></script>
    <lockstep-lab link="#/array?step=1" tab="working"></lockstep-lab>`;
  await page.goto(host + encodeURIComponent(markup));
  const lab = page.frameLocator("iframe");
  await expect(lab.locator('[data-tab="working"]')).toHaveAttribute("aria-selected", "true");
  await field(lab, "example").press("PageDown");
  await expect(position(lab)).toHaveText(/^2 \//);
});
