import { onPath } from "./on-path";

/** $CHROMIUM, else `chromium` on PATH, else the one that Playwright downloaded. */
export const launchOptions = { executablePath: process.env.CHROMIUM ?? onPath("chromium") };

/**
 * The tests open hundreds of windows, so they prefer Chromium's headless shell, which has the same engine and takes
 * about half the time. Playwright's own download includes it.
 */
export const testLaunchOptions = {
  executablePath: process.env.CHROMIUM ?? onPath("chromium-headless-shell") ?? onPath("chromium"),
};
