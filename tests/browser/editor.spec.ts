import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { retype } from "../support/as-user";
import {
  back,
  drawn,
  expect,
  field,
  follow,
  output,
  panel,
  position,
  press,
  problems,
  test,
} from "./fixtures";

const editor = (page: Page) => page.getByRole("textbox", { name: /^(Program|程式)$/ });
const lineNumber = (page: Page, line: number) =>
  page.locator(".cm-lineNumbers").getByText(String(line), { exact: true });
const withProgram = (program: string) => `#/array?program=${encodeURIComponent(program)}`;

test("the editor is fetched only by labs that have one", async ({ page, open }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await open("#/routing");
  await follow(page, "Memory banks");
  await expect(page.locator(".headline")).toHaveText("76 cycles");
  expect(fetched.join()).not.toMatch(/editor|decoder/);
  await follow(page, "BSP");
  await expect(editor(page)).toContainText("Z = A * B + C");
  await follow(page, "Array machine");
  await expect(page.locator(".code-keyword", { hasText: "ROUTE" }).first()).toBeVisible();
  for (const title of ["BSP", "Memory banks", "Illiac IV routing"]) {
    await back(page);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  }
});

test("typing runs the program, and errors are shown in place", async ({ page, open }) => {
  await open("#/array");
  await retype(page, ".scalar 𠮷\n");
  await page.keyboard.type("ADD 𠮷§2");
  await expect(problems(page)).toContainText("Line 2: “§” has no meaning");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("§");
  await expect(page.locator(".code-help")).toContainText("a = a + b");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Backspace");
  await page.keyboard.type(", 2\nPRINT 𠮷 * 21");
  await expect(await output(page)).toContainText("42");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("an input method can compose while the program is being checked", async ({ page, context, open }) => {
  await open(withProgram(".scalar "));
  await editor(page).click();
  await page.keyboard.press("ControlOrMeta+End");
  const input = await context.newCDPSession(page);
  for (const text of ["z", "zong'", "zong'he"]) {
    await input.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
    await expect(page).toHaveURL(new RegExp(`scalar\\+${text.replace("'", "%27")}(&|$)`));
  }
  await input.send("Input.insertText", { text: "总和" });
  await expect(editor(page)).toHaveText(".scalar 总和");
  await expect(panel(page, "machine")).toContainText("总和 = 0");
});

test("breakpoints stop Run and Play, move with their lines and travel in the link", async ({
  page,
  open,
}) => {
  await open(`${withProgram(".scalar k\nup: ADD k, 1\nADD A, k\nIF k < 9 GOTO up")}&step=0`);
  await lineNumber(page, 3).click();
  await expect(page).toHaveURL(/breakpoints=3/);
  await press(page, "Run to the end");
  await expect(position(page)).toHaveText("1 / 27");
  await expect(page.locator(".code-ran")).toHaveText("up: ADD k, 1");
  await page.locator("button.play").click();
  await expect(position(page)).toHaveText("4 / 27");
  await expect(page.locator("button.play")).toHaveText("Play");
  await editor(page).click();
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/breakpoints=4/);
  await page.reload();
  await expect(page.locator(".cm-lineNumbers .code-breakpoint")).toHaveText("4");
});

test("a fault is shown at its line and can be stepped back from", async ({ page, open }) => {
  await open(`${withProgram("MOV X, ID\nMUL X, 100\nLOAD A, [X]")}&step=0`);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("LOAD");
  await press(page, "Go there");
  await expect(page.locator(".narration")).toContainText("in PE21, there is no address 2100");
  await press(page, "Step back");
  await expect(page.locator(".code-ran")).toHaveText("MUL X, 100");
  await expect(panel(page, "machine")).toContainText("2100");
});

test("drafts survive other examples, other drafts and a reload", async ({ page, open }) => {
  await open("#/array");
  await retype(page, "PRINT 1");
  await page.keyboard.type("11");
  await expect(await output(page)).toContainText("111");
  await field(page, "example").selectOption("sort");
  await expect(editor(page)).toContainText("transposition");
  await retype(page, "PRINT 222");
  await expect(await output(page)).toContainText("222");
  await page.reload();
  await expect(editor(page)).toHaveText("PRINT 222");
  await open("#/array");
  const drafts = field(page, "example").locator("option", { hasText: "Draft" });
  await expect(drafts).toHaveText([/PRINT 222/, /PRINT 111/]);
  await field(page, "example").selectOption({ label: await drafts.last().innerText() });
  await expect(editor(page)).toHaveText("PRINT 111");
});

// "; 计算前缀和" in GBK, and "; 計算前綴和" in Big5.
const legacy = (hex: string) =>
  Buffer.concat([Buffer.from(`3b20${hex}`, "hex"), Buffer.from("\r\nPRINT 7\r\n")]);
const utf16 = Buffer.from("\uFEFF; 计算前缀和\r\nPRINT 7\r\n", "utf16le");

for (const [name, lang, buffer, comment] of [
  ["UTF-8", "en", Buffer.from("\uFEFF; 计算前缀和\nPRINT 7"), "计算前缀和"],
  ["UTF-16LE", "en", utf16, "计算前缀和"],
  ["UTF-16BE", "en", Buffer.from(utf16).swap16(), "计算前缀和"],
  ["GBK", "en", legacy("bcc6cbe3c7b0d7babacd"), "计算前缀和"],
  ["Big5", "en", legacy("ad70bae2ab65baf3a94d"), "計算前綴和"],
  ["GBK", "zh-Hant", legacy("bcc6cbe3c7b0d7babacd"), "计算前缀和"],
] as const) {
  test(`a ${name} file opens on the ${lang} page, and saves as UTF-8`, async ({ page, open }) => {
    await open(`#/array?lang=${lang}`);
    const buttons = panel(page, "program").getByRole("button");
    const chooser = page.waitForEvent("filechooser");
    await buttons.first().click();
    await (await chooser).setFiles({ name: "sum.asm", mimeType: "text/plain", buffer });
    await expect(editor(page)).toHaveText(`; ${comment}PRINT 7`);
    await drawn(page);
    await expect((await output(page)).locator("pre")).toHaveText("7");
    const download = page.waitForEvent("download");
    await buttons.nth(1).click();
    expect(readFileSync(await (await download).path(), "utf8")).toContain(`; ${comment}`);
  });
}

test("a program can be edited in a sandboxed frame", async ({ page, site, host }) => {
  await page.goto(
    host +
      encodeURIComponent(
        `<iframe sandbox="allow-scripts" width="1200" height="700" src="${site}#/bsp?embed=1"></iframe>`,
      ),
  );
  const frame = page.frameLocator("iframe");
  await frame.getByRole("textbox", { name: "Program" }).fill("ARRAY X(4) = I * 111\nPRINT X");
  await expect(await output(frame)).toContainText("333");
});
