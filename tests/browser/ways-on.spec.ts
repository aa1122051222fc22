// What the browser or the network refuses must not be the end of the road.

import type { Page } from "@playwright/test";
import { exportAs, openFile, retype } from "../support/as-user";
import { back, drawn, expect, field, follow, output, panel, press, test } from "./fixtures";

const SHEET = "#/exercises?q=hypercube-route&seed=1&lang=en";

const fail = (page: Page, path: string) =>
  page.context().route(`**/${path}`, (route) => route.fulfill({ status: 503, body: "Busy" }));
const mend = (page: Page) => page.context().unrouteAll();
const denyClipboard = (page: Page) =>
  page.addInitScript(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));

test("a part that does not arrive is reported, and fetched again with the network", async ({
  page,
  site,
}) => {
  for (const [link, path] of [
    ["#/routing", "starter/en.json"],
    ["#/routing", "page.js"],
    ["#/learn", "learn/en.json"],
    ["#/exercises", "exercises/en.json"],
  ]) {
    await fail(page, path);
    await page.goto("about:blank");
    await page.goto(site + link);
    await expect(page.getByRole("alert")).toContainText("could not be loaded");
    await mend(page);
    await page.evaluate(() => void setTimeout(() => dispatchEvent(new Event("online"))));
    await drawn(page);
  }
});

test("a login page in place of the engine is not blamed on the browser", async ({ page, context, site }) => {
  await context.route("**/engine.wasm", (route) => route.fulfill({ body: "<!doctype html>Log in" }));
  await page.goto(`${site}#/gpu`);
  await expect(page.getByRole("alert")).toContainText("Check your connection");
});

test("a lesson's lab that did not load tries again at the next stop", async ({ page, open }) => {
  await fail(page, "engine.wasm");
  await open("#/learn?lesson=routing&lang=en");
  const lab = page.frameLocator("iframe");
  await expect(lab.getByRole("alert")).toContainText("could not be loaded");
  await mend(page);
  await page.locator("li > .action").last().click();
  await expect(lab.locator(".picture").first()).toBeVisible();
});

test("a program is edited without the editor, and opened once the decoder arrives", async ({
  page,
  open,
}) => {
  await fail(page, "{editor,files}.js");
  await open("#/array");
  await panel(page, "program").locator("textarea").fill("PRINT 6 * 7");
  await expect(await output(page)).toContainText("42");
  const pick = () => openFile(page.getByRole("button", { name: "Open…" }), "a.txt", Buffer.from("PRINT 5"));
  await pick();
  await expect(page.locator(".notice")).toContainText("could not be opened");
  await mend(page);
  await pick();
  await expect(await output(page)).toContainText("5");
  await expect(panel(page, "program").locator("textarea")).toHaveValue("PRINT 5");
});

test("the exercises go on after each of their parts has failed to arrive", async ({ page, open }) => {
  await fail(page, "marker.wasm");
  await open("#/exercises?q=array-sum&lang=en");
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await mend(page);
  await fail(page, "{editor.js,engine.wasm}");
  await press(page, "Try again");
  await field(page, "a1").fill("PRINT 1");
  await press(page, "Check");
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await mend(page);
  await press(page, "Check");
  await expect(page.locator(".ex-verdict")).toContainText("Wrong");
});

test("a full store brings no older answer back, and the basket says so", async ({ page, open }) => {
  await open(SHEET);
  await field(page, "a1").fill("1");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await field(page, "a1").fill("12");
  await expect(page).toHaveURL(/a1=12/);
  await follow(page, "Exercises");
  await page.getByRole("checkbox").first().check();
  await expect(page.getByText("storage is blocked or full")).toBeVisible();
  await back(page);
  await page.reload();
  await expect(field(page, "a1")).toHaveValue("12");
});

test("with storage blocked, drafts last as long as the page", async ({ page, open }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    }),
  );
  await open("#/array");
  await retype(page, "PRINT 6 * 7");
  await expect(await output(page)).toContainText("42");
  await field(page, "example").selectOption("sort");
  await expect(page.locator(".cm-content")).toContainText("transposition");
  await field(page, "example").selectOption({ label: await page.getByText(/^Draft: /).innerText() });
  await expect(page.locator(".cm-content")).toHaveText("PRINT 6 * 7");
});

test("with no downloads and no clipboard, tables, pictures and marks are copied by hand", async ({
  page,
  open,
}) => {
  await denyClipboard(page);
  await open("#/routing?example=pm2i&beside=none");
  await exportAs(panel(page, "reached"), "Copy");
  await expect(page.locator("dialog textarea")).toHaveValue("Step\tPM2I\n1\t1 2 4 6 7\n2\t3 5");
  await press(page, "Close");
  await exportAs(panel(page, "network"), "Copy");
  await expect(page.locator("dialog textarea")).toHaveValue(/^<svg.*<\/svg>$/s);
  await open(`${SHEET}&view=mark`);
  await field(page, "rows").fill("101,Ann,99");
  await press(page, "Mark");
  await press(page, "Copy");
  await expect(page.getByLabel("Copy these rows")).toHaveValue(/^Student\tSeed\t.*\n101 Ann\t101\t0\t1\t/);
});

test("a lesson leads to its lab's exercises, or says that there are none", async ({ page, open }) => {
  await open("#/exercises?lab=routing&lang=en");
  await expect(page.locator(".ex-cards h3")).toHaveText(["Illiac IV routing"]);
  await follow(page, "All exercises");
  await expect(page.getByRole("link", { name: "Amdahl’s law" })).toBeVisible();
  await open("#/exercises?lab=bsp&lang=en");
  await expect(page.getByText("“BSP” has no ready-made exercises")).toBeVisible();
});
