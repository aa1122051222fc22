// "Make a question": the results that it offers, and the way onto a worksheet.

import { folderCatalog } from "../../web/build/catalogs";
import { examplesOf } from "../../web/build/search";
import { resultLabel } from "../../web/js/exercises/labels";
import { LANGUAGES } from "../../web/js/languages";
import { expect, field, follow, LABS, test } from "./fixtures";

/** Results that no example has. */
const OTHER_LINKS = ["#/x86?example=instructions&instruction=ptest", "#/pipeline?stages=50ns+100ns"];

/** The path of every value in a report but the written files, with the first few items of each list. */
function pathsIn(value: unknown, path: string): string[] {
  if (path === "files") return [];
  if (value === null || typeof value !== "object") return [path];
  const isList = Array.isArray(value);
  const parts = Object.entries(value).slice(0, isList ? 2 : undefined);
  const inner = parts.flatMap(([key, part]) => pathsIn(part, path ? `${path}.${key}` : key));
  const isAskedWhole = isList && value.length > 0 && value.flat(2).every((item) => Object(item) !== item);
  return isAskedWhole ? [path, ...inner] : inner;
}

test("every result of every example has a label in each language", async () => {
  const { run } = await import("../../dist/lockstep.js");
  const catalogs = LANGUAGES.map((language) => folderCatalog("exercises", language));
  const examples = LABS.flatMap((lab) => examplesOf(lab).map((name) => `#/${lab}?example=${name}`));
  const unlabelled = new Set<string>();
  for (const link of [...examples, ...OTHER_LINKS]) {
    const lab = link.slice(2, link.indexOf("?"));
    const { status, results } = await run(link);
    expect(status, link).not.toBe("invalid");
    const isAskable = (path: string) => path.split(".").reduce((part, key) => part[key], results) !== null;
    const paths = ["stdout", ...pathsIn(results, "").filter(isAskable)];
    for (const catalog of catalogs) {
      const labels = paths.map((path) => resultLabel(catalog, lab, path));
      for (const [index, label] of labels.entries()) if (!label) unlabelled.add(`${lab} ${paths[index]}`);
      const repeated = labels.filter((label, index) => label && labels.indexOf(label) !== index);
      expect(repeated, link).toEqual([]);
    }
  }
  expect([...unlabelled]).toEqual([]);
});

test("results are offered in words", async ({ page, open }) => {
  await open("#/exercises?from=%23%2Fvector&lang=en");
  const offered = (path: string) => field(page, "result").locator(`option[value="${path}"]`);
  await expect(offered("n_half")).toContainText("Half-performance length");
  await expect(offered("schedule.0.convoy")).toContainText("Instruction 1 › Its convoy");
  await field(page, "lang").selectOption("zh-Hans");
  await expect(offered("n_half")).toContainText("半性能向量长度");
});

test("a double click adds one question, and a phone shows that it did", async ({ page, open }) => {
  await page.setViewportSize({ width: 390, height: 740 });
  await open("#/exercises?from=%23%2Frouting&lang=en");
  await field(page, "text").fill("How far?");
  await page.getByRole("button", { name: "Add to a worksheet" }).dblclick();
  await expect(page.getByRole("button", { name: "Added to the worksheet" })).toBeInViewport();
  await expect(page.getByRole("status")).toContainText("The worksheet now has 1 question.");

  await field(page, "result").selectOption("diameter");
  await page.getByRole("button", { name: "Add to a worksheet" }).press("Enter");
  await follow(page, "See its questions");
  await expect(page.locator(".ex-picked li")).toHaveCount(2);
  await expect(page.locator(".ex-picked")).toBeInViewport({ ratio: 1 });
});
