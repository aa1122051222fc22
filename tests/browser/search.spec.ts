import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { drawn, expect, field, LABS, test } from "./fixtures";

const box = (page: Page) => page.locator(".search input:visible");
const marked = (page: Page) => page.getByRole("listbox").getByRole("option", { selected: true });
const picker = (page: Page) => page.locator(".picker > .entries");

test("the home page is searched by keyboard, in any language, and the result keeps the look", async ({
  page,
  site,
}) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(`${site}#/?lang=zh-Hans&theme=dark&projector=1`);
  await field(page, "lang").waitFor();
  expect(fetched.filter((url) => url.includes("search"))).toEqual([]);

  await page.keyboard.press("/");
  await page.keyboard.type("Occupancy");
  await expect(box(page)).toHaveValue("Occupancy");
  await expect(box(page)).toHaveAttribute("aria-expanded", "true");
  await expect(marked(page)).toContainText("SM 占用率");
  for (const name of ["实验", "示例", "课程", "术语"])
    await expect(page.getByRole("listbox").getByRole("group", { name })).toBeVisible();

  await page.keyboard.press("ArrowUp");
  await expect(box(page)).toHaveAttribute(
    "aria-activedescendant",
    `${await marked(page).getAttribute("id")}`,
  );
  await expect(marked(page)).not.toHaveAttribute("href", /^#\/occupancy\?lang/);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/#\/occupancy\?.*lang=zh-Hans&theme=dark&projector=1/);
});

test("the home page is searched before any wasm, and keeps the focus when that arrives", async ({
  page,
  site,
}) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/page.wasm", (route) => held.then(() => route.continue()));
  await page.goto(site);
  await box(page).fill("向量处理机");
  await expect(page.getByRole("option", { name: /^vector processor/ })).toBeVisible();
  release();
  await field(page, "lang").waitFor();
  await expect(box(page)).toBeFocused();
  await page.getByRole("option", { name: /^vector processor/ }).click();
  await expect(page.locator("dt").first()).toHaveText("vector processor");
});

test("an example and a lesson's stop open from the header, and a long group unfolds", async ({
  page,
  open,
}) => {
  await open("#/routing");
  await box(page).fill("gpu");
  const examples = page.getByRole("group", { name: "Examples" }).getByRole("option");
  await expect(examples).toHaveCount(5);
  await examples.last().click();
  expect(await examples.count()).toBeGreaterThan(30);

  await box(page).fill("speedup maximum");
  await page.keyboard.press("Enter");
  await expect(field(page, "example")).toHaveValue("maximum");
  await expect(box(page)).toHaveValue("");
  await box(page).fill("等待整個向量");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/#\/learn\?lesson=vector&stop=1/);
});

test("Ctrl+K opens the picker from the editor, and Esc empties it and then goes back", async ({
  page,
  open,
}) => {
  await open("#/array");
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+k");
  await page.keyboard.type("<b>qzx");
  await expect(picker(page)).toContainText("Nothing was found");
  await expect(picker(page).locator(".labs")).toBeHidden();
  await page.keyboard.press("Escape");
  await expect(picker(page).getByRole("link")).toHaveCount(LABS.length);
  await page.keyboard.press("Escape");
  await expect(picker(page)).toBeHidden();
  await expect(page.locator(".cm-content")).toBeFocused();
  await page.keyboard.press("/");
  await expect(picker(page)).toBeHidden();
});

test("the arrow keys go through the picker's labs", async ({ page, open }) => {
  await open("#/routing");
  await page.locator(".picker summary").press("Enter");
  await expect(picker(page).getByRole("combobox")).toBeFocused();
  for (const name of ["Compare machines", "Speedup"]) {
    await page.keyboard.press("ArrowUp");
    await expect(picker(page).getByRole("link", { name })).toBeFocused();
  }
  await page.keyboard.press("Enter");
  await expect(page.locator(".picker summary")).toHaveText("Speedup");
  await expect(picker(page)).toBeHidden();
});

test("an input method's keys neither choose nor close", async ({ page, open }) => {
  await open("#/routing");
  await page.locator(".picker summary").click();
  const input = picker(page).getByRole("combobox");
  await input.fill("加速");
  await expect(marked(page)).toContainText("Speedup");
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "qzx", selectionStart: 3, selectionEnd: 3 });
  for (const key of ["ArrowDown", "Enter", "Escape"])
    await input.dispatchEvent("keydown", { key, isComposing: true });
  await expect(marked(page)).toHaveAttribute("href", "#/speedup");
  await session.send("Input.insertText", { text: "比" });
  await expect(input).toHaveValue("加速比");
  await expect(page).toHaveURL(/#\/routing/);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/#\/speedup/);
});

test("a search that cannot be fetched says so, and is tried again", async ({ page, open }) => {
  await open("#/routing");
  await page.route("**/search.js*", (route) => route.abort());
  await page.locator(".picker summary").click();
  await picker(page).getByRole("combobox").fill("warp");
  await expect(picker(page).getByRole("alert")).toContainText("could not be loaded");
  await page.unroute("**/search.js*");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(marked(page)).toContainText("warp");
  await expect(picker(page).getByRole("alert")).toHaveCount(0);
});

for (const [viewport, look] of [
  [{ width: 1366, height: 768 }, "lang=en&theme=light"],
  [{ width: 390, height: 740 }, "lang=zh-Hant&theme=dark"],
] as const)
  test(`the picker and its results fit ${viewport.width} px, and are accessible`, async ({ page, open }) => {
    await page.setViewportSize(viewport);
    await open(`#/speedup?${look}`);
    await page.locator(".picker summary").click();
    for (const query of ["", "sum"]) {
      await picker(page).getByRole("combobox").fill(query);
      await expect(query ? marked(page) : picker(page).getByRole("link").last()).toBeInViewport({ ratio: 1 });
      await expect(picker(page)).toBeInViewport({ ratio: 1 });
      expect((await new AxeBuilder({ page }).include(".picker").analyze()).violations).toEqual([]);
    }
  });

test("the glossary finds the home page's topics", async ({ page, open }) => {
  await open("#/learn?page=glossary");
  for (const [typed, term] of [
    ["链接技术", "chaining"],
    ["向量处理机", "vector processor"],
    ["阿姆达尔", "Amdahl’s law"],
  ]) {
    await field(page, "q").fill(typed);
    await drawn(page);
    await expect(page.locator("dt").first()).toHaveText(term);
  }
});
