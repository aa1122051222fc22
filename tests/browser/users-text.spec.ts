// Whatever users write stays text. offline-file.spec.ts does the same for a saved lab.

import type { Page } from "@playwright/test";
import { csvParseRows } from "d3-dsv";
import { openFile, saved } from "../support/as-user";
import { expect, field, findField, openTab, panel, press, test } from "./fixtures";

const MARKUP = `"'><img src=x>]]><!--&lt;`;
const linkTo = (page: string, parameters: Record<string, string>) =>
  `#/${page}?${new URLSearchParams({ ...parameters, lang: "en" })}`;

test.afterEach(({ page }) => expect(page.locator("img")).toHaveCount(0));

async function paste(page: Page, name: string, text: string) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await (await findField(page, name)).press("ControlOrMeta+A");
  await page.keyboard.press("ControlOrMeta+V");
}

test("keys stay text in the page, the SVG, the CSV and the embed code", async ({ page, open }) => {
  const program = `void map(int line, const char* text) { emit(text, -1); emit("\\1", 1); }
void reduce(const char* key, long values[], int count) { emit(key, values[0]); }`;
  const keys = ["<img>", "=1+1", "@A1", "＝1", "-1+A1"];
  await open(linkTo("mapreduce", { program, text: keys.join("\n") }));
  await openTab(page, "output");
  await expect(panel(page, "answer")).toContainText("<img>");
  const rows = csvParseRows((await saved(panel(page, "answer"), "CSV")).toString());
  for (const key of keys.slice(1)) expect(rows.find((row) => row.includes(`'${key}`))).toContain("-1");

  const svg = (await saved(panel(page, "flow"), "SVG")).toString();
  const parsed = await page.evaluate((svg) => {
    const { documentElement: root } = new DOMParser().parseFromString(svg, "image/svg+xml");
    return { text: root.textContent, strays: root.querySelectorAll("img, parsererror").length };
  }, svg);
  expect(parsed).toEqual({ text: expect.stringContaining("<img>"), strays: 0 });

  await open(`#/routing?to=${MARKUP.replace("&", "%26")}&panels=${encodeURIComponent(MARKUP)}`);
  await press(page, "Embed");
  const tags = await page.locator("dialog textarea").evaluate(({ value }: HTMLTextAreaElement) => {
    const made = new DOMParser().parseFromString(value, "text/html").body.querySelectorAll("*");
    return Array.from(made, (element) => `${element.localName} ${element.getAttributeNames()}`);
  });
  expect(tags).toEqual(["iframe src,title,width,height,style,loading"]);
});

test("a program's output and a file's name stay text", async ({ page, open }) => {
  const program = `#include <stdio.h>\nint main() { puts(${JSON.stringify(MARKUP)}); }`;
  await open(linkTo("threads", { program }));
  await page.getByRole("button", { name: "Run to the end" }).click();
  await expect(panel(page, "output")).toContainText(MARKUP);
  await openFile(page.getByRole("button", { name: "Open…" }), "<img src=x>.h", Buffer.from("int x;"));
  await expect(panel(page, "program").getByRole("button", { name: "<img src=x>.h" })).toBeVisible();
});

test("a title, a question and a class list stay text on paper", async ({ page, open }) => {
  const question = { q: "own", lab1: "#/routing", ask1: "distance", text1: MARKUP };
  await open(linkTo("exercises", { ...question, title: MARKUP, view: "print" }));
  await field(page, "roster").fill("101\t<img src=x>");
  await page.getByLabel("With answers").check();
  await expect(page.locator(".ex-solution")).toHaveCount(1);
  await expect(page.locator(".ex-paper h2, .ex-text")).toHaveText([MARKUP, MARKUP]);
  await expect(page.locator(".ex-paper-head")).toContainText("101 <img src=x>");
});

test("a question mark in a hand-written link hides none of its parameters", async ({ page, open }) => {
  await open("#/exercises?q=own&lab1=%23/routing&ask1=distance&text1=How+far?&lang=zh-Hans");
  await expect(page.locator(".ex-text")).toHaveText("How far?");
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
});

test("a long list is used whole but shown in part, and can be replaced or cleared", async ({
  page,
  open,
}) => {
  await open("#/speedup?values=1+2");
  const sum = page.locator(".headline").first();
  await paste(page, "values", "3\r\n".repeat(100_000));
  await expect(sum).toHaveText("sum = 300,000");
  expect((await field(page, "values").inputValue()).length).toBeLessThan(5000);
  await page.reload();
  await expect(sum).toHaveText("sum = 300,000");
  await paste(page, "values", "4 ".repeat(10_000));
  await expect(sum).toHaveText("sum = 40,000");
  await expect(field(page, "values")).toBeEditable();
  await paste(page, "values", "5 ".repeat(100_000));
  await press(page, "Clear");
  await expect(field(page, "values")).toHaveValue("");
});
