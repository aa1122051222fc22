// Whatever a user types must survive a reload, a crash, another lab and whatever replaces it.

import AxeBuilder from "@axe-core/playwright";
import type { FrameLocator, Page } from "@playwright/test";
import { openFile, pasteOver, retype } from "../support/as-user";
import { back, drawn, expect, field, findField, followLink, output, press, settled, test } from "./fixtures";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const ENDLESS = "__global__ void k() { for (volatile int i = 0;; i++) {} } int main() { k<<<1, 1>>>(); }";

const editor = (scope: Page | FrameLocator) => scope.locator(".cm-content");
const versions = (page: Page) => page.locator(".history li");
const visit = (page: Page, lab: string) => followLink(page.locator(`nav.labs a[href^="#/${lab}"]`).first());

/** The engine hears nothing from now on, as if it were compiling for ever. */
const deafen = (page: Page) =>
  page.workers()[0].evaluate(() => {
    self.onmessage = null;
  });

async function restore(page: Page, text: string) {
  await press(page, "History");
  await versions(page).filter({ hasText: text }).getByRole("button", { name: "Restore" }).click();
}

test("an endless program that was stopped is there after another lab and Back", async ({ page, open }) => {
  await open("#/gpu");
  await retype(page, "int main() {}");
  await drawn(page);
  await pasteOver(editor(page), ENDLESS);
  await expect(page.locator(".working progress")).toBeVisible();
  await press(page, "Stop");
  await visit(page, "routing");
  await expect(field(page, "topology")).toBeVisible();
  await back(page);
  await expect(editor(page)).toHaveText(ENDLESS);
});

test("a comment that is typed during a long run survives a reload", async ({ page, open }) => {
  await open("#/gpu");
  await retype(page, ENDLESS);
  await expect(page.locator(".working progress")).toBeVisible();
  await page.keyboard.type(" // why so slow", { delay: 20 });
  await page.reload();
  await expect(editor(page)).toHaveText(`${ENDLESS} // why so slow`);
});

test("the last key before a reload is kept, in a program and in a field", async ({ page, open }) => {
  // There are more keys here than a browser allows changes of address.
  const comment = "PRINT 1 ; every one of these characters must be there after the reload";
  await open("#/array");
  await retype(page, "P");
  await page.keyboard.type(comment.slice(1), { delay: 10 });
  await page.reload();
  await expect(editor(page)).toHaveText(comment);

  const values = Array.from({ length: 32 }, (_, index) => index * 3).join(" ");
  await open("#/sort");
  await field(page, "values").clear();
  await page.keyboard.type(values, { delay: 10 });
  await page.reload();
  await expect(field(page, "values")).toHaveValue(values);
});

test("a file that the engine never answers for survives a reload, and is in its link", async ({
  page,
  open,
}) => {
  const long = `PRINT 6 * 7\n${"; a long comment\n".repeat(20_000)}`;
  await open("#/array");
  await deafen(page);
  await openFile(page.getByRole("button", { name: "Open…" }), "long.txt", Buffer.from(long));
  await expect(editor(page)).toContainText("PRINT 6 * 7");
  await press(page, "Copy link");
  await expect(page.locator(".notice")).toHaveText("Copied.");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.reload();
  await expect(await output(page)).toContainText("42");
  await open(link.slice(link.indexOf("#")));
  await expect(await output(page)).toContainText("42");
});

test("Stop acts while the engine is still reading, and Resume goes on", async ({ page, open }) => {
  await open("#/array");
  await deafen(page);
  await retype(page, "PRINT 6 * 7");
  await expect(page.getByText("Reading your input")).toBeVisible();
  await press(page, "Stop");
  await expect(page.locator(".narration")).toContainText("Stopped before the input was read");
  await drawn(page);
  await press(page, "Resume");
  await expect(await output(page)).toContainText("42");
});

test("a link that is followed opens as written, and Back opens the edit", async ({ page, open }) => {
  await open("#/array?example=sort");
  await expect(page).toHaveURL(/machine=/);
  const address = page.url();
  await deafen(page);
  await retype(page, "PRINT 6 * 7");
  await visit(page, "gpu");
  await expect(field(page, "device")).toBeVisible();
  await back(page);
  await expect(editor(page)).toHaveText("PRINT 6 * 7");
  await visit(page, "gpu");
  await expect(field(page, "device")).toBeVisible();
  await page.evaluate((link) => location.assign(link), address);
  await expect(editor(page)).toContainText("transposition");
  await expect(page.locator(".offer")).toContainText("PRINT 6 * 7");
});

test("words from an input method make one version", async ({ page, context, open }) => {
  await open("#/mapreduce");
  await (await findField(page, "text")).clear();
  const session = await context.newCDPSession(page);
  for (const [keys, word] of [
    ["bing xing", "并行"],
    ["ji suan", "计算"],
  ]) {
    for (let end = 1; end <= keys.length; end++)
      await session.send("Input.imeSetComposition", {
        text: keys.slice(0, end),
        selectionStart: end,
        selectionEnd: end,
      });
    await session.send("Input.insertText", { text: word });
  }
  await press(page, "History");
  await expect(versions(page).locator(".telling")).toHaveText([/并行计算/]);
});

test("text typed after a crash is offered in another tab", async ({ page, context, site, open }) => {
  await open("#/array");
  await page.workers()[0].evaluate(() => {
    self.onmessage = () => postMessage(undefined);
  });
  await retype(page, "PRINT 6 * 7");
  await expect(page.locator(".messages")).toContainText("The simulator stopped");
  await page.close();
  const other = await context.newPage();
  await other.goto(`${site}#/array`);
  await press(other, "Restore my edit");
  await expect(await output(other)).toContainText("42");
});

test("a paste, a file and an example each leave the earlier program in the history", async ({
  page,
  open,
}) => {
  await open("#/array");
  await settled(page);
  await pasteOver(editor(page), "PRINT 1");
  await pasteOver(editor(page), "PRINT 2");
  await expect(page.locator(".notice")).toHaveText("The earlier version is in History.");
  await openFile(page.getByRole("button", { name: "Open…" }), "three.txt", Buffer.from("PRINT 3"));
  await expect(editor(page)).toHaveText("PRINT 3");
  await field(page, "example").selectOption("sort");
  await expect(editor(page)).toContainText("transposition");
  await page.reload();
  await press(page, "History");
  await expect(versions(page).locator(".telling")).toHaveText([/PRINT 3/, /PRINT 2/, /PRINT 1/]);
  expect((await new AxeBuilder({ page }).include("dialog").analyze()).violations).toEqual([]);
  await press(page, "Close");
  await restore(page, "PRINT 1");
  await expect(editor(page)).toHaveText("PRINT 1");

  await press(page, "History");
  page.on("dialog", (question) => question.accept());
  await versions(page).filter({ hasText: "PRINT 2" }).getByRole("button", { name: "Delete" }).click();
  await expect(versions(page).locator(".telling")).toHaveText([/PRINT 1/, /PRINT 3/]);
  await press(page, "Delete all");
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual([]);
});

test("three edits of one example are told apart", async ({ page, open }) => {
  await open("#/gpu?example=daxpy");
  for (const word of ["first", "second", "third"]) {
    await field(page, "example").selectOption("daxpy");
    await expect(editor(page)).not.toContainText("attempt");
    await editor(page).click();
    await page.keyboard.press("ControlOrMeta+End");
    await page.keyboard.insertText(`// ${word} attempt`);
    await expect(field(page, "example")).not.toHaveValue("daxpy");
  }
  const drafts = field(page, "example").locator("option", { hasText: "Draft" });
  await expect(drafts).toHaveText([/third attempt/, /second attempt/, /first attempt/]);
});

test("an edit is offered on coming back to the lab from the list", async ({ page, open }) => {
  await open("#/routing");
  await field(page, "to").fill("27");
  await expect(page).toHaveURL(/to=27/);
  await visit(page, "mapreduce");
  await (await findField(page, "text")).fill("to be or not to be");
  await visit(page, "routing");
  await expect(page.locator(".offer")).toContainText("27");
  await press(page, "Restore my edit");
  await expect(field(page, "to")).toHaveValue("27");
  await visit(page, "mapreduce");
  await press(page, "Restore my edit");
  await expect(await findField(page, "text")).toHaveValue("to be or not to be");
  await expect(page.locator(".offer")).toHaveCount(0);
});

for (const [kind, embed] of Object.entries({
  // A host on the lab's own site leaves the frame its storage.
  iframe: (site: string, link: string) =>
    `<iframe src="${site}${link}&embed=1" width="1000" height="500"></iframe>`,
  // A sandboxed frame has none, and borrows its host's.
  element: (site: string, link: string) =>
    `<script src="${site}embed.js"></script>
    <lockstep-lab link="${link}" site="${site}lockstep.html" sandbox style="height: 500px"></lockstep-lab>`,
})) {
  test(`an edit in an embedded ${kind} is offered after its page is reloaded`, async ({
    page,
    context,
    site,
  }) => {
    const body = ["sort", "cannon"].map((example) => embed(site, `#/array?example=${example}`)).join("");
    await context.route(`${site}course`, (route) => route.fulfill({ contentType: "text/html", body }));
    await page.goto(`${site}course`);
    const [first, second] = [0, 1].map((index) => page.locator("iframe").nth(index).contentFrame());
    await editor(first).click();
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.insertText("PRINT 6 * 7");
    await expect(await output(first)).toContainText("42");
    await expect(first.locator(".keeping")).toBeEmpty();
    await page.reload();
    await first.getByRole("button", { name: "Restore my edit" }).click();
    await expect(editor(first)).toHaveText("PRINT 6 * 7");
    await drawn(second);
    await expect(second.locator(".offer")).toHaveCount(0);
  });
}

test("a change of theme in a lesson keeps the edit", async ({ page, open }) => {
  await open("#/learn?lesson=array&stop=1&theme=light");
  const lab = page.frameLocator("iframe");
  await editor(lab).click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText("PRINT 6 * 7");
  await press(page, "Switch between light and dark");
  await expect(lab.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(editor(lab)).toHaveText("PRINT 6 * 7");
});

test("data outlasts an example, and stays in the history when it cannot", async ({ page, open }) => {
  await open("#/array");
  await (await findField(page, "values")).fill("31 41 59 26");
  await field(page, "example").selectOption("sort");
  await expect(editor(page)).toContainText("transposition");
  await expect(field(page, "values")).toHaveValue("31 41 59 26");

  await open("#/sort");
  await pasteOver(field(page, "values"), "9 8 7 6");
  await pasteOver(field(page, "values"), "9 8 7 5");
  await field(page, "example").selectOption({ index: 2 });
  await expect(field(page, "values")).not.toHaveValue("9 8 7 5");
  await restore(page, "9 8 7 6");
  await expect(field(page, "values")).toHaveValue("9 8 7 6");
  await restore(page, "9 8 7 5");
  await expect(field(page, "values")).toHaveValue("9 8 7 5");
});

test("a header that is removed is in the history", async ({ page, open }) => {
  await open(`#/threads?files=${encodeURIComponent('{"sizes.h":"#define WIDTH 77"}')}`);
  await press(page, "sizes.h");
  await press(page, "Remove");
  await restore(page, "#define WIDTH 77");
  await press(page, "sizes.h");
  await expect(editor(page)).toHaveText("#define WIDTH 77");
});

test("full storage is reported at the edit, and no longer once there is room", async ({ page, open }) => {
  await open("#/array");
  await page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size >= 1; ) {
      try {
        localStorage.setItem(`filler${count++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await retype(page, "PRINT 6 * 7");
  await expect(page.locator(".keeping")).toContainText("Your work is not being saved");
  await field(page, "example").selectOption("sort");
  await expect(editor(page)).toContainText("transposition");
  await expect(page.locator(".keeping")).toContainText("Your work is not being saved");
  await page.evaluate(() => localStorage.clear());
  await retype(page, "PRINT 1");
  await expect(page.locator(".keeping")).toBeEmpty();
});

test("the drafts of format 1 open whole", async ({ page, open }) => {
  // As commit 09dd002 stored them.
  const drafts = [
    {
      link: "#/array?v=1&machine=illiac&pes=16&program=PRINT+PES",
      time: 1798000060000,
      firstLine: "PRINT PES",
    },
    { link: "#/array?v=1&machine=illiac&pes=64&program=PRINT+7", time: 1798000000000, firstLine: "PRINT 7" },
  ];
  await open("#/routing");
  await page.evaluate((list) => localStorage.setItem("lockstep.drafts.array", list), JSON.stringify(drafts));
  await open("#/array");
  await page.reload();
  const listed = field(page, "example").locator("option", { hasText: "Draft" });
  await expect(listed).toHaveText([/PRINT PES/, /PRINT 7/]);
  await restore(page, "PRINT PES");
  await expect(await output(page)).toContainText("16");
  await expect(listed).toHaveText([/PRINT PES/, /PRINT 7/]);
});
