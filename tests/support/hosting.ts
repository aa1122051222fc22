// For tests that run servers of their own, or open files.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect, type FrameLocator, type Page } from "@playwright/test";
import { type Site, serve } from "./server";

export type Server = Pick<Site, "url" | "close">;

export const test = base.extend<{ folder: string; servers: Server[]; publish: typeof serve }>({
  /** Empty, and outside the checkout. */
  folder: async ({ browserName: _ }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "lockstep-"));
    await use(folder);
    rmSync(folder, { recursive: true });
  },
  /** The test's own servers, which are closed after it. No page may throw, or send a request to any other. */
  servers: [
    async ({ context }, use) => {
      const servers: Server[] = [];
      const faults: string[] = [];
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("request", (request) => {
        const { protocol, port } = new URL(request.url());
        const ours = !protocol.startsWith("http") || servers.some(({ url }) => new URL(url).port === port);
        if (!ours) faults.push(request.url());
      });
      await use(servers);
      for (const server of servers) server.close();
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  publish: async ({ servers }, use) => {
    await use(async (options) => {
      const site = await serve(options);
      servers.push(site);
      return site;
    });
  },
});

/** A page with this markup, on another origin than the site's. */
export const hostPage = (site: Site, html: string): string =>
  `http://localhost:${new URL(site.url).port}/host?html=${encodeURIComponent(html)}`;

/** Presses "Save this lab", and returns the path of the file. */
export async function saveLab(
  page: Page,
  folder: string,
  scope: Page | FrameLocator = page,
): Promise<string> {
  await scope.locator('main[aria-busy="false"]').waitFor();
  await scope.locator(".share > summary").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    scope.locator(".share button").last().click(),
  ]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}
