import { pathToFileURL } from "node:url";
import type { Page as ChromiumPage } from "@playwright/test";
import type { Browser, Frame, Page } from "puppeteer-core";
import { launchFirefox } from "../support/firefox";
import { test as base, expect, LABS } from "./fixtures";

const test = base.extend<{ firefox: Page }, { gecko: Browser }>({
  gecko: [
    async ({ browserName: _ }, use) => {
      const browser = await launchFirefox();
      await use(browser);
      await browser.close();
    },
    { scope: "worker", timeout: 180_000 },
  ],
  firefox: async ({ gecko }, use) => {
    const page = await gecko.newPage();
    page.setDefaultTimeout(90_000);
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(page);
    await page.close();
    expect(errors).toEqual([]);
  },
});

// One Firefox serves them all.
test.describe.configure({ mode: "default" });

/** The two drivers have these calls in common. */
async function visit(page: Page | ChromiumPage, address: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(address);
  await page.waitForSelector('main[aria-busy="false"]');
}

const texts = (page: Page | Frame | ChromiumPage, selector: string): Promise<string[]> =>
  (page as Page).$$eval(selector, (found) => found.map((element) => element.textContent));

const shows = (page: Page | Frame | ChromiumPage, selector: string, text: RegExp): Promise<void> =>
  expect.poll(async () => (await texts(page, selector)).join(), { timeout: 90_000 }).toMatch(text);

async function afterOneStep(page: Page | ChromiumPage, address: string): Promise<string[]> {
  await visit(page, address);
  await page.waitForSelector(".picture");
  await page.keyboard.press("ArrowRight");
  await shows(page, ".position", /^1 \//);
  return texts(page, "h1, .headline, .narration, .position, .message");
}

for (const lab of LABS) {
  test(`${lab} draws, steps and says the same in Firefox`, async ({ firefox, page, site }) => {
    const address = `${site}#/${lab}?step=0&lang=en`;
    const [seen, expected] = await Promise.all([afterOneStep(firefox, address), afterOneStep(page, address)]);
    expect(seen).toEqual(expected);
  });
}

test("a program is typed in Firefox, in lockstep.html from file://", async ({ firefox }) => {
  await visit(firefox, `${pathToFileURL("dist/lockstep.html")}#/array?lang=en&program=PRINT+6`);
  await firefox.locator(".cm-content").click();
  await firefox.keyboard.type(" * 7");
  await shows(firefox, "[data-panel=output]", /42/);
});

test("a lesson drives its lab in Firefox", async ({ firefox, site }) => {
  await visit(firefox, `${site}#/learn?lesson=routing&lang=en`);
  const lab = (await (await firefox.waitForSelector("iframe"))?.contentFrame()) as Frame;
  await lab.waitForSelector(".picture");
  const before = await texts(lab, ".panel h2");
  await firefox.locator("li:last-child > .action").click();
  await expect
    .poll(() => texts(lab, ".panel h2").catch(() => before), { timeout: 90_000 })
    .toContain("Hypercube");
});

test("an exercise is marked in Firefox", async ({ firefox, site }) => {
  await visit(firefox, `${site}#/exercises?q=hypercube-route&seed=1&lang=en`);
  const [from, to] = (await texts(firefox, ".ex-text"))[0].match(/\d+/g).slice(-2).map(Number);
  await firefox.type("[name=a1]", String((from ^ to).toString(2).replaceAll("0", "").length));
  await firefox.keyboard.press("Enter");
  await shows(firefox, ".ex-verdict", /^Correct/);
});
