import { saved } from "../support/as-user";
import { faultyLabels } from "../support/labels";
import { expect, LABS, panel, test } from "./fixtures";

for (const lab of LABS) {
  test(`${lab}: every picture saves as SVG and PNG`, async ({ page, open }) => {
    await open(`#/${lab}?lang=zh-Hans&step=2`);
    for (const picture of await page.locator(".panel:has(.picture)").all()) {
      const id = String(await picture.getAttribute("data-panel"));
      const texts = await page.evaluate(
        (svg) =>
          [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map(
            (text) => text.textContent,
          ),
        (await saved(panel(page, id), "SVG")).toString(),
      );
      const parts = await picture.locator("h2, .headline, svg text, .caption").allTextContents();
      let unread = texts.join("").replace(/\s/g, "");
      for (const part of parts.map((text) => text.replace(/\s/g, ""))) {
        expect(unread).toContain(part);
        unread = unread.slice(unread.indexOf(part) + part.length);
      }
      const png = await saved(panel(page, id), "PNG");
      expect(png.subarray(1, 4).toString()).toBe("PNG");
      expect(png.readUInt32BE(16)).toBeGreaterThan(900);
    }
  });
}

test("a saved SVG carries its own colours", async ({ page, open }) => {
  await open("#/routing");
  const svg = (await saved(panel(page, "network"), "SVG")).toString();
  expect(svg).toContain('fill="rgb(31, 95, 191)"');
  expect(svg).not.toMatch(/class=|var\(/);
});

test("a saved picture has its title, its answer and its legend, all within its edges", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await open("#/speedup?n=8&step=3");
  const svg = (await saved(panel(page, "tree"), "SVG")).toString();
  await page.setContent(svg);
  await expect(page.locator("svg")).toContainText(/Recursive doubling.*sum = 36.*The bold tree/);
  expect(await faultyLabels(page.locator("svg"))).toEqual([]);
});

test("a saved picture keeps a user's text as text, and leaves out how to use the page", async ({
  page,
  open,
}) => {
  await open(`#/mapreduce?text=${encodeURIComponent("<b>&amp;")}`);
  const svg = (await saved(panel(page, "flow"), "SVG")).toString();
  expect(svg).toContain("&lt;b&gt;&amp;amp;");
  expect(svg).not.toContain("Click a task");
});

test("tables and series save as CSV", async ({ page, open }) => {
  await open("#/routing?example=pm2i&beside=none");
  expect((await saved(panel(page, "reached"), "CSV")).toString()).toBe(
    "\uFEFFStep,PM2I\n1,1 2 4 6 7\n2,3 5\n",
  );
  await open("#/speedup?n=1024");
  expect((await saved(panel(page, "values"), "CSV")).toString()).toContain(
    '\n"Exact, P = N",1048576,52428.75\n',
  );
  expect((await saved(panel(page, "answer"), "CSV")).toString()).toContain("speedup,102.3\n");
});
