import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import type { FrameLocator, Page } from "@playwright/test";
import { ENGINES, labsOf } from "../../web/build/labs";
import { hostPage, saveLab, test } from "../support/hosting";
import { chooseLanguage, drawn, expect, inMenu, panel, position, press } from "./fixtures";

function alone(folder: string, name = "lockstep.html"): string {
  copyFileSync(join("dist", name), join(folder, name));
  return pathToFileURL(join(folder, name)).href;
}

/** Goes through every engine, in the three languages by turns. */
async function tour(scope: Page | FrameLocator): Promise<void> {
  for (const [index, labs] of ENGINES.map(labsOf).entries()) {
    const link = scope.locator(`.labs a:is([href="#/${labs.at(-1)}"], [href^="#/${labs.at(-1)}?"])`);
    await (await inMenu(link)).click();
    await expect(link).toHaveAttribute("aria-current", "page");
    await expect(scope.locator(".panel .picture").first()).toBeVisible();
    const [lang = "", play] =
      [
        ["zh-Hans", "播放"],
        ["zh-Hant", "播放"],
        ["en", "Play"],
      ][index % 3] ?? [];
    await chooseLanguage(scope, lang);
    await expect(scope.locator(".play")).toHaveText(play ?? "");
    if (await scope.locator(".editor").count()) await scope.locator(".cm-content").waitFor();
  }
}

test("the file holds every asset, and none twice", () => {
  const assets = join("dist", readdirSync("dist").find((name) => name.startsWith("assets-")) ?? "");
  const parts = Array.from(readFileSync("dist/lockstep.html", "utf8").matchAll(/data-path="(.*?)">([^<]*)/g));
  for (const [, path = "", packed = ""] of parts)
    expect(gunzipSync(Buffer.from(packed, "base64")).equals(readFileSync(join(assets, path)))).toBe(true);
  const files = readdirSync(assets, { recursive: true, encoding: "utf8" }).filter(
    (path) => statSync(join(assets, path)).isFile() && !/\.(br|gz)$/.test(path),
  );
  expect(parts.map(([, path]) => path).sort()).toEqual(files.sort());
});

test("every engine works from file://, and so does the decoder", async ({ page, folder }) => {
  await page.goto(`${alone(folder)}#/array`);
  const chooser = page.waitForEvent("filechooser");
  await panel(page, "program").getByRole("button").first().click();
  const gbk = Buffer.from("3b20bcc6cbe3c7b0d7babacd", "hex");
  await (await chooser).setFiles({ name: "sum.asm", mimeType: "text/plain", buffer: gbk });
  await expect(page.locator(".cm-content")).toHaveText("; 计算前缀和");
  await tour(page);
});

test("every engine works in a sandbox with no CORS header", async ({ page, publish }) => {
  const site = await publish({ cors: false });
  const frame = `<iframe sandbox="allow-scripts" src="${site.url}lockstep.html#/sort" width="1300" height="740">`;
  await page.goto(hostPage(site, frame));
  await tour(page.frameLocator("iframe"));
  expect(new Set(site.requests)).toEqual(new Set(["lockstep.html"]));
});

for (const place of ["file://", "a sandbox"]) {
  test(`lessons and exercises work in ${place}, where a lesson shows the file in a frame`, async ({
    page,
    folder,
    publish,
  }) => {
    const site = await publish({ cors: false });
    const open = async (link: string): Promise<Page | FrameLocator> => {
      await page.goto("about:blank");
      const frame = `<iframe sandbox="allow-scripts" src="${site.url}lockstep.html${link}" width="1300" height="740">`;
      await page.goto(place === "file://" ? alone(folder) + link : hostPage(site, frame));
      return place === "file://" ? page : page.frameLocator("iframe");
    };
    for (const name of ["learn", "exercises"]) await drawn(await open(`#/${name}`));
    const lab = (await open("#/learn?lesson=routing")).frameLocator("iframe");
    await expect(lab.locator(".picture").first()).toBeVisible();
  });
}

test("the element finds the file beside it under file://", async ({ page, folder }) => {
  for (const name of ["lockstep.html", "embed.js"]) alone(folder, name);
  const html = '<script src="embed.js"></script><lockstep-lab link="#/routing?to=27&step=3"></lockstep-lab>';
  writeFileSync(join(folder, "notes.html"), html);
  await page.goto(pathToFileURL(join(folder, "notes.html")).href);
  await expect(position(page.frameLocator("iframe"))).toHaveText("3 / 6");
});

test("a saved lab opens on its state, and can be saved again", async ({ page, folder, publish }) => {
  const comment = `; </script><img src=x> "$&" $' <!-- 前缀和`;
  const site = await publish();
  await page.goto(
    `${site.url}#/array?lang=zh-Hant&step=0&program=${encodeURIComponent(`${comment}\nPRINT 7\nPRINT 8`)}`,
  );
  await press(page, "前進一步");
  await expect(position(page)).toHaveText("1 / 2");
  const path = await saveLab(page, folder);
  await expect(page.locator(".notice")).toContainText("檔案已產生");
  site.close();
  const { size } = statSync(path);
  for (const step of [1, 2]) {
    await page.goto("about:blank");
    await page.goto(pathToFileURL(path).href);
    await expect(position(page)).toHaveText(`${step} / 2`);
    await expect(page.locator(".cm-line").first()).toHaveText(comment);
    await expect(page.locator("img[src=x]")).toHaveCount(0);
    await press(page, "前進一步");
    await expect(position(page)).toHaveText("2 / 2");
    expect(await saveLab(page, folder)).toBe(path);
    expect(Math.abs(statSync(path).size - size)).toBeLessThan(10_000);
  }
  await page.goto(`${pathToFileURL(path).href}#/occupancy?lang=en`);
  await expect(page.locator(".headline")).toHaveText("83.33% occupancy");
});

test("a lab that cannot be saved says so", async ({ page, publish }) => {
  const site = await publish();
  await page.goto(`${site.url}#/routing`);
  await drawn(page);
  site.close();
  await press(page, "Save this lab");
  await expect(page.locator(".notice")).toContainText("Check your connection");
});
