// A student's answers and a lecturer's text are never lost, and never shown to the next person unasked.

import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { saveData } from "../support/data-saver";
import { back, chooseLanguage, drawn, expect, field, follow, go, press, test } from "./fixtures";

const BLANK = "#/exercises?v=1&q=amdahl+illiac-route&lang=en";
const SHEET = `${BLANK}&seed=2024001`;

async function answerAs(page: Page, seed: string, first: string) {
  await field(page, "seed").fill(seed);
  await expect(page).toHaveURL(new RegExp(`seed=${seed}`));
  await field(page, "a1").fill(first);
  await expect(page).toHaveURL(new RegExp(`a1=${first}`));
}

/** Until the next link is followed, the engine hears nothing, as during a long run. */
const silenceEngine = (page: Page) =>
  page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = () => {};
    addEventListener("popstate", () => Object.assign(Worker.prototype, { postMessage }), { once: true });
  });

const fillStorage = (page: Page) =>
  page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });

const earlier = (page: Page) => page.getByText("Earlier answers in this browser");

for (const way of ["a new page", "the same page"])
  test(`a link's answers, opened in ${way}, win over stored ones, which can be had back`, async ({
    page,
    open,
  }) => {
    await open(SHEET);
    await field(page, "a1").fill("1.5");
    await field(page, "a2").fill("3");
    await expect(page).toHaveURL(/a2=3/);
    if (way === "a new page") await open(`${SHEET}&a1=2.548`);
    else await go(page, `${SHEET}&a1=2.548`);
    await expect(field(page, "a1")).toHaveValue("2.548");
    await page.reload();
    await expect(field(page, "a1")).toHaveValue("2.548");
    await expect(field(page, "a2")).toHaveValue("");
    await press(page, "Copy my answers");
    await expect(field(page, "link")).toHaveValue(/a1=2\.548$/);
    await earlier(page).click();
    await press(page, "Restore");
    await expect(field(page, "a1")).toHaveValue("1.5");
    await expect(field(page, "a2")).toHaveValue("3");
    await earlier(page).click();
    await expect(page.locator(".ex-versions li")).toContainText(["2.548"]);
  });

test("the answers' link follows a change, and no longer says that it was copied", async ({
  page,
  open,
  context,
}) => {
  await context.grantPermissions(["clipboard-write"]);
  await open(SHEET);
  await field(page, "a1").fill("1.5");
  await press(page, "Copy my answers");
  await expect(page.getByText("Copied")).toBeVisible();
  await field(page, "a1").fill("2.548");
  await expect(page.getByText("Copied")).toHaveCount(0);
  await expect(field(page, "link")).toHaveValue(/a1=2\.548/);
  await press(page, "Copy my answers");
  await expect(page.getByText("Copied")).toBeVisible();
  await field(page, "seed").fill("2024002");
  await expect(page.getByText("The link that you took is for the number 2024001")).toBeVisible();
  await expect(page.getByText("Copied")).toHaveCount(0);
});

test("other numbers offer no link to hand in, and one that is copied comes with a caution", async ({
  page,
  open,
}) => {
  await open(`${SHEET}&a1=2.548`);
  await press(page, "Copy my answers");
  await expect(field(page, "link")).toBeVisible();
  await press(page, "Other numbers");
  await expect(page.getByText("The link that you took is for the number 2024001")).toBeVisible();
  await field(page, "a1").fill("3");
  await expect(page).toHaveURL(/a1=3/);
  await expect(field(page, "link")).toHaveCount(0);
  await press(page, "Go back to them");
  await expect(page.getByLabel("The link that you took has these answers")).toHaveValue(/2024001&a1=2\.548/);
  await field(page, "a1").fill("");
  await expect(field(page, "link")).toHaveCount(0);
  await press(page, "Copy my answers");
  await expect(page.getByText("This link has no answers yet")).toBeVisible();
  await press(page, "Other numbers");
  await press(page, "Copy my answers");
  await expect(page.getByText("This link has no student number of yours")).toBeVisible();
});

for (const start of ["#/", "#/gpu"])
  test(`a blank link followed from ${start} shows no one's work`, async ({ page, open, context, site }) => {
    await open(BLANK);
    await answerAs(page, "2024001", "2.548");
    for (const tab of [page, await context.newPage()]) {
      await tab.goto(site + start);
      await expect(tab.locator("main:not(.ex)").first()).toBeVisible();
      await tab.goto(site + BLANK);
      for (const name of ["seed", "a1"]) await expect(field(tab, name)).toHaveValue("");
    }
  });

test("a link followed from a lab shows its own answers, and Back finds the last key", async ({
  page,
  open,
}) => {
  const link = `${SHEET}&a1=1.11&a2=6`;
  const goToLab = async () => {
    await go(page, "#/speedup");
    await page.locator('main:not(.ex)[aria-busy="false"]').waitFor();
  };
  await open(link);
  await silenceEngine(page);
  await field(page, "a1").fill("9.99");
  await goToLab();
  await back(page);
  await expect(field(page, "a1")).toHaveValue("9.99");
  await goToLab();
  await go(page, link);
  await expect(field(page, "a1")).toHaveValue("1.11");
  await earlier(page).click();
  await expect(page.locator(".ex-versions li")).toContainText(["9.99"]);
});

test("leaving for the home page ends the worker, and loses no key and no page", async ({ page, open }) => {
  await saveData(page);
  await open(SHEET);
  const firstPage = await page.evaluate(() => performance.timeOrigin);
  await field(page, "a1").pressSequentially("2.548");
  await follow(page, "Lockstep");
  await expect.poll(() => page.workers().length).toBe(0);
  await expect(page).not.toHaveURL(/exercises/);
  await back(page);
  await expect(field(page, "a1")).toHaveValue("2.548");
  await field(page, "a1").press("Enter");
  await expect(page.getByRole("status").first()).toContainText("Correct");
  expect(await page.evaluate(() => performance.timeOrigin)).toBe(firstPage);
});

test("the caret stays where it is while notices come and go", async ({ page, open }) => {
  await open(`${SHEET}&a1=2.8`);
  await press(page, "Copy my answers");
  await expect(field(page, "link")).toBeFocused();
  await field(page, "a1").press("End");
  await page.keyboard.press("ArrowLeft");
  await fillStorage(page);
  await page.keyboard.type("54", { delay: 100 });
  await expect(page.getByRole("alert")).toContainText("storage is blocked or full");
  await expect(field(page, "a1")).toHaveValue("2.548");
  await expect(field(page, "a1")).toBeFocused();
});

test("a text that another tab stored is offered, not overwritten", async ({ page, open, context, site }) => {
  await open(`${SHEET}&view=print`);
  const other = await context.newPage();
  await other.goto(`${site}${SHEET}&view=print`);
  await field(other, "roster").fill("101 Ann");
  await page.waitForFunction(() => localStorage.getItem("lockstep.exercises.roster"));
  await field(page, "roster").fill("102 Bo");
  await press(page, "Bring back the earlier text");
  await expect(field(page, "roster")).toHaveValue("101 Ann");
  await expect(page.locator(".ex-paper-head")).toContainText(["101 Ann"]);
});

test("a reload takes nothing from another tab", async ({ page, open, context, site }) => {
  await open(BLANK);
  const other = await context.newPage();
  await other.goto(site + BLANK);
  await answerAs(other, "2024001", "2.548");
  await page.reload();
  for (const name of ["seed", "a1"]) await expect(field(page, name)).toHaveValue("");
});

test("a reload keeps a key that came after it began, or after a link to the same address", async ({
  page,
  open,
}) => {
  await open(`${SHEET}&a1=1`);
  const oldField = await field(page, "a1").elementHandle();
  await page.evaluate(() => location.assign(location.href));
  await page.waitForFunction((old) => !old?.isConnected, oldField);
  await silenceEngine(page);
  const reloaded = page.waitForEvent("load");
  await field(page, "a1").evaluate((input: HTMLInputElement) => {
    location.reload();
    input.value = "2.548";
    input.dispatchEvent(new Event("input"));
  });
  await reloaded;
  await expect(field(page, "a1")).toHaveValue("2.548");
});

test("a reload keeps the last key though the old page changes the address meanwhile", async ({
  page,
  open,
  site,
}) => {
  await open(`${SHEET}&a1=1`);
  // The new page is held back until the old one has written its next address.
  const addressed = page.waitForEvent("console", (message) => message.text().includes("a1=2.548"));
  await page.route(site, (route) => addressed.then(() => route.continue()));
  await field(page, "a1").evaluate((input: HTMLInputElement) => {
    addEventListener("beforeunload", () => {
      input.value = "2.548";
      input.dispatchEvent(new Event("input"));
      setInterval(() => console.info(location.hash), 20);
    });
  });
  await page.reload();
  await expect(field(page, "a1")).toHaveValue("2.548");
});

test("a program can be had back after a paste over it", async ({ page, open }) => {
  await open("#/exercises?q=array-sum+amdahl&seed=2024001&lang=en");
  const editor = page.locator(".cm-content");
  for (const text of ["; my own program\n; took an hour\nHALT", "2.548"]) {
    await editor.press("ControlOrMeta+a");
    await page.keyboard.insertText(text);
  }
  await expect(editor).toHaveText("2.548");
  await page.reload();
  await earlier(page).click();
  await expect(page.locator(".ex-versions li")).toContainText(["3 lines"]);
  await press(page, "Restore");
  await expect(editor).toContainText("took an hour");
});

test("a held Backspace leaves one earlier answer, and typing or composing leaves none", async ({
  page,
  open,
  context,
}) => {
  await open(SHEET);
  const answer = field(page, "a1");
  await answer.focus();
  const inputMethod = await context.newCDPSession(page);
  for (const text of ["jia", "jia su bi", "jia su bi da yue shi"])
    await inputMethod.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  await page.keyboard.insertText("加速比大约是");
  await answer.pressSequentially(" 2.584");
  for (const key of ["Backspace", "Backspace", "4", "8"]) await answer.press(key);
  await answer.pressSequentially(", by the law of Amdahl");
  const whole = "加速比大约是 2.548, by the law of Amdahl";
  await expect(answer).toHaveValue(whole);
  await expect(earlier(page)).toBeHidden();
  for (const _ of whole) await page.keyboard.press("Backspace");
  await earlier(page).click();
  await expect(page.locator(".ex-versions li p")).toHaveText([`${whole} · –`]);
});

test("other numbers, or a mended student number, leave a way back", async ({ page, open }) => {
  await open(BLANK);
  await answerAs(page, "2024001", "2.548");
  await press(page, "Other numbers");
  await expect(field(page, "a1")).toHaveValue("");
  await press(page, "Go back to them");
  await expect(field(page, "seed")).toHaveValue("2024001");
  await expect(field(page, "a1")).toHaveValue("2.548");
  await field(page, "seed").press("End");
  await field(page, "seed").pressSequentially("77");
  await expect(page).toHaveURL(/seed=202400177/);
  await press(page, "Put them in here");
  await expect(page).toHaveURL(/seed=202400177&a1=2\.548/);
  await page.reload();
  await earlier(page).click();
  await expect(page.locator(".ex-versions li strong")).toHaveText(["2024001"]);
});

test("a blank worksheet shows no one's work until a number is typed", async ({ page, open }) => {
  await open(BLANK);
  await field(page, "a2").fill("41");
  await answerAs(page, "2024001", "2.548");
  await open(BLANK);
  for (const step of [async () => {}, () => page.reload()]) {
    await step();
    for (const name of ["seed", "a1", "a2"]) await expect(field(page, name)).toHaveValue("");
    expect(await page.locator("main").textContent()).not.toMatch(/2024001|2\.548/);
  }
  await field(page, "seed").fill("2024001");
  await expect(field(page, "a1")).toHaveValue("2.548");
  await press(page, "Start blank");
  await field(page, "a2").fill("6");
  await earlier(page).click();
  await expect(page.locator(".ex-versions li")).toContainText(["2.548", "41"]);
});

test("a student clears a shared computer", async ({ page, open }) => {
  await open(BLANK);
  await answerAs(page, "2024001", "2.548");
  await page.evaluate(() => {
    for (const key of ["drafts.gpu", "history.gpu", "theme"]) localStorage.setItem(`lockstep.${key}`, "[]");
    sessionStorage.setItem("lockstep.unaddressed.gpu", "{}");
  });
  await press(page, "Clear this computer");
  await press(page, "Keep it");
  await press(page, "Clear this computer");
  await Promise.all([page.waitForEvent("load"), press(page, "Delete it all")]);
  await expect(field(page, "seed")).toHaveValue("");
  expect(page.url()).not.toMatch(/2024001|2\.548/);
  const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  expect(stored).not.toMatch(/2024001|2\.548|gpu/);
  expect(stored).toContain("lockstep.theme");
  await expect(earlier(page)).toBeHidden();
});

test("answers, programs and the number are kept up to the last key, with no help from the engine", async ({
  page,
  open,
}) => {
  await open("#/exercises?q=amdahl+gpu-reverse&seed=2024001&lang=en");
  await page.locator(".cm-content").waitFor();
  await silenceEngine(page);
  await field(page, "a1").pressSequentially("2.548");
  await page.locator(".cm-content").pressSequentially("// mine");
  await page.reload();
  await expect(field(page, "a1")).toHaveValue("2.548");
  await expect(page.locator(".cm-content")).toContainText("// mine");
  await silenceEngine(page);
  await field(page, "seed").fill("2024002");
  await page.reload();
  await expect(field(page, "seed")).toHaveValue("2024002");
  await press(page, "Go back to them");
  await expect(field(page, "a1")).toHaveValue("2.548");
});

test("a change of language or of tab keeps the last key", async ({ page, open }) => {
  await open(SHEET);
  await field(page, "a1").pressSequentially("a long answer, which outruns the address: 2.548");
  await chooseLanguage(page, "zh-Hans");
  await expect(page.getByRole("link", { name: "打印" })).toBeVisible();
  await field(page, "a1").press("End");
  await field(page, "a1").pressSequentially("1");
  await follow(page, "打印");
  await expect(field(page, "roster")).toBeVisible();
  await follow(page, "作答");
  await expect(field(page, "a1")).toHaveValue(/^a long.*2\.5481$/);
});

test("a name beside the student's number does not change the questions", async ({ page, open }) => {
  await open(SHEET);
  const questions = await page.locator(".ex-text").allTextContents();
  await open(BLANK);
  await field(page, "seed").fill("\u202A2024001 李安");
  await expect(page.getByText("for the number 2024001")).toBeVisible();
  await expect(page.locator(".ex-text")).toHaveText(questions);
});

test("a full store is reported at once, to students and to lecturers", async ({ page, open }) => {
  for (const [link, name] of [
    [SHEET, "a1"],
    [`${SHEET}&view=mark`, "rows"],
    [`${SHEET}&view=print`, "roster"],
    ["#/exercises?from=%23%2Frouting&lang=en", "text"],
  ]) {
    await open(link);
    await fillStorage(page);
    await field(page, name).fill("2024001,1,1");
    await expect(page.getByRole("alert").first()).toContainText("storage is blocked or full");
  }
});

test("what the first release stored opens whole", async ({ page, open }) => {
  await open("#/exercises?lang=en");
  await page.evaluate(() => {
    for (const [key, value] of Object.entries({
      seed: "2024002 李安",
      'answer.["2024001",0,"amdahl"]': "2.548",
      'answer.["2024001",1,"illiac-route"]': "6",
      'answer.["2024002 李安",1,"illiac-route"]': "4",
      rows: "2024001,2.548,6",
      roster: "2024001 李安",
      title: "Week 3",
      basket: '["amdahl"]',
      "wording.routing": "How far?",
    }))
      localStorage.setItem(`lockstep.exercises.${key}`, value);
  });
  await open(SHEET);
  await expect(field(page, "a1")).toHaveValue("2.548");
  await expect(field(page, "a2")).toHaveValue("6");
  await earlier(page).click();
  await press(page, "Restore");
  await expect(field(page, "seed")).toHaveValue("2024002 李安");
  await expect(field(page, "a2")).toHaveValue("4");
  await open(`${SHEET}&view=mark`);
  await expect(field(page, "rows")).toHaveValue("");
  await press(page, "Bring back the earlier text");
  await expect(field(page, "rows")).toHaveValue("2024001,2.548,6");
  for (const [link, name, value] of [
    [`${SHEET}&view=print`, "roster", "2024001 李安"],
    ["#/exercises?from=%23%2Frouting", "text", "How far?"],
    ["#/exercises?lang=en", "title", "Week 3"],
  ]) {
    await open(link);
    await expect(field(page, name)).toHaveValue(value);
  }
  await expect(page.locator(".ex-picked li")).toHaveCount(1);
});

test("a lecturer's wording can be had back after a paste over it", async ({ page, open }) => {
  await open("#/exercises?from=%23%2Frouting&lang=en");
  await field(page, "text").fill("How far is PU36 from PU0?");
  await field(page, "text").fill("Something else");
  await page.reload();
  await press(page, "Bring back the earlier text");
  await expect(field(page, "text")).toHaveValue("How far is PU36 from PU0?");
  await press(page, "Bring back the earlier text");
  await expect(field(page, "text")).toHaveValue("Something else");
});

test("the notices are accessible, and fit a phone", async ({ page, open }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(`${SHEET}&a1=2.548`);
  await drawn(page);
  await press(page, "Copy my answers");
  await press(page, "Other numbers");
  await earlier(page).click();
  await press(page, "Clear this computer");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
});
