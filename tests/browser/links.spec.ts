import type { Page } from "@playwright/test";
import {
  back,
  drawn,
  expect,
  field,
  follow,
  go,
  goldenLinks,
  LABS,
  position,
  press,
  settled,
  test,
} from "./fixtures";

test("golden links open on their results", async ({ page, open }) => {
  await open("#/learn");
  for (const { link, shows } of goldenLinks()) {
    // A workbench draws only its open tabs. With `panels`, every panel is in the document.
    await go(page, `${link}${link.includes("?") ? "&" : "?"}panels=program`);
    await drawn(page);
    await expect(page.locator(".panels:has(.results:not(.stale))"), link).toContainText(shows);
  }
});

/** The editor lays out only the lines near its window, so just its first few are taken. */
async function wording(page: Page) {
  const lines = (await page.locator(".cm-line").allTextContents()).slice(0, 10);
  const style = await page.addStyleTag({ content: ".cm-scroller { visibility: hidden }" });
  const rest = await page.locator("main").innerText();
  await style.evaluate((element: Element) => element.remove());
  return [...lines, rest].join("\n");
}

for (const lab of LABS) {
  test(`${lab}: a copied link and a reload bring back the same page`, async ({ page, context, open }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await open(`#/${lab}`);
    await field(page, "example").selectOption({ index: 3 });
    await drawn(page);
    await page.getByRole("slider", { name: "Step" }).fill("1");
    await expect(page).toHaveURL(/step=1(&|$)/);
    await settled(page);
    const shown = await wording(page);
    await press(page, "Copy link");
    await expect(page.getByRole("status")).toHaveText("Copied.");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());
    await page.reload();
    await settled(page);
    await expect.poll(() => wording(page)).toBe(shown);
  });
}

test("Back and Forward go by edits, not by keys or steps", async ({ page, site }) => {
  await page.goto(site);
  await follow(page, /Illiac IV routing/);
  await drawn(page);
  await page.keyboard.press("End");
  await expect(position(page)).toHaveText("8 / 8");
  await field(page, "to").clear();
  await field(page, "to").pressSequentially("18", { delay: 60 });
  await field(page, "to").blur();
  await expect(page).toHaveURL(/to=18/);
  await field(page, "topology").selectOption("ring");
  await expect(page).toHaveURL(/topology=ring/);
  await back(page);
  await expect(field(page, "topology")).toHaveValue("illiac");
  await expect(field(page, "to")).toHaveValue("18");
  await back(page);
  await expect(field(page, "to")).toHaveValue("36");
  await expect(position(page)).toHaveText("8 / 8");
  await back(page);
  await expect(page.locator(".card")).toHaveCount(LABS.length);
  await page.goForward();
  await expect(position(page)).toHaveText("8 / 8");
});

test("an edit that is made before the last is answered still has its own entry", async ({ page, open }) => {
  await open("#/routing");
  await page.evaluate(() => {
    for (const name of ["topology", "beside"]) {
      const select = document.querySelector(`[name="${name}"]`) as HTMLSelectElement;
      select.value = "ring";
      select.dispatchEvent(new Event("change", { bubbles: true }));
    }
  });
  await expect(page).toHaveURL(/beside=ring/);
  await back(page);
  await expect(field(page, "beside")).toHaveValue("mesh");
  await expect(field(page, "topology")).toHaveValue("ring");
});

test("a step that is drawn as the user leaves does not take the new address", async ({ page, open }) => {
  await open("#/routing");
  // replaceState moves the address with no event, as Back does for a moment.
  await page.evaluate(() => history.replaceState(null, "", "#/speedup"));
  await press(page, "Step forward");
  await expect(position(page)).toHaveText("5 / 8");
  await page.evaluate(() => dispatchEvent(new HashChangeEvent("hashchange")));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Speedup");
});

test("a bad value is named, kept through a reload, and can be mended", async ({ page, open }) => {
  await open("#/routing");
  await field(page, "to").fill("<img src=x>");
  await expect(page).toHaveURL(/to=%3Cimg/);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("“<img src=x>” is not a number");
  await expect(field(page, "to")).toHaveValue("<img src=x>");
  await expect(field(page, "to")).toHaveAttribute("aria-invalid", "true");
  await field(page, "to").fill("1");
  await expect(page.locator(".headline").first()).toHaveText("1 step");
});

test("a bad link says why, stays in the address, and offers a way on", async ({ page, open, site }) => {
  for (const [link, why, wayOn] of [
    ["#/routing?v=1&to=9&colour=red", "no parameter “colour”", "2 steps"],
    ["#/routing?v=1&to=9&topol", "cut off or damaged at “topol”", "2 steps"],
    ["#/routing?to=9&lang=fr", "“fr” is not one of", "2 steps"],
    ["#/routing?v=7", "newer Lockstep", "See how parallel machines work"],
    ["#/warp-drive", "no lab called “warp-drive”", "See how parallel machines work"],
  ] as const) {
    await open(link);
    await expect(page.getByRole("alert")).toContainText(why);
    expect(page.url()).toBe(site + link);
    await page.getByRole("alert").locator("button, a").click();
    await expect(page.locator("main")).toContainText(wayOn);
  }
});

test("if the clipboard refuses, the link is offered to copy by hand", async ({ page, open }) => {
  await open("#/routing");
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await press(page, "Copy link");
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue(page.url());
});
