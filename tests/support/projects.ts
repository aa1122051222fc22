// Files as a user brings them: picked, in a folder, in a zip, or dropped.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import { zipSync } from "fflate";

export type Tree = Record<string, string | Buffer>;

export function zipOf(tree: Tree): Buffer {
  const entries = Object.entries(tree).map(([name, contents]) => [name, Buffer.from(contents)]);
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

export function writeFolder(folder: string, tree: Tree): string {
  for (const [name, contents] of Object.entries(tree)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

/** Presses a button by the keyboard. */
async function chooserOf(page: Page, name: string) {
  const button = page.getByRole("button", { name, exact: true });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button.press("Enter")]);
  return chooser;
}

export async function pickFiles(page: Page, tree: Tree): Promise<void> {
  const chooser = await chooserOf(page, "Open…");
  const mimeType = "application/octet-stream";
  await chooser.setFiles(
    Object.entries(tree).map(([name, bytes]) => ({ name, mimeType, buffer: Buffer.from(bytes) })),
  );
}

export async function pickFolder(page: Page, folder: string): Promise<void> {
  await (await chooserOf(page, "Open a folder…")).setFiles(folder);
}

/** Drags files or folders from the disk onto the editor's text. */
export async function drop(page: Page, ...files: string[]): Promise<void> {
  const box = await page.locator(".cm-scroller").boundingBox();
  const place = { x: (box?.x ?? 0) + 90, y: (box?.y ?? 0) + 30 };
  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", {
      type,
      ...place,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}
