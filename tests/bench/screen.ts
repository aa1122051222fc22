// A lab's page with probes in it, and the things that a user does there, timed.

import type { Browser, Page } from "@playwright/test";
import { findField } from "../browser/fixtures";
import type { Settings } from "./cases";
import { api } from "./library";

/** Longer values are pasted into their fields, as users do; an address cannot hold the longest. */
const LONGEST_LINKED = 20_000;

/**
 * `probe.time` gives the milliseconds from an action until the frame that shows its result has been laid out and
 * painted. Time spent idle, waiting for the display's next frame to begin, is left out.
 */
const PROBES = `
window.probe = { task: 0, slice: 0 };
new PerformanceObserver((list) => {
  for (const { duration } of list.getEntries()) probe.task = Math.max(probe.task, duration);
}).observe({ type: "longtask" });

const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  const start = performance.now();
  probe.reply = new Promise((done) => this.addEventListener("message", ({ timeStamp }) => {
    if (ArrayBuffer.isView(message)) probe.slice = Math.max(probe.slice, timeStamp - start);
    done();
  }, { once: true }));
  post.call(this, message);
};

const findMemory = "{ const real = WebAssembly.instantiate; WebAssembly.instantiate = async (...given) => {" +
  "const made = await real(...given); self.memory = made.instance.exports.memory; return made; }; }";
window.Blob = class extends Blob {
  constructor(parts, options) { super(options?.type === "text/javascript" ? [findMemory, ...parts] : parts, options); }
};

probe.painted = (start) => {
  const updated = performance.now();
  return new Promise((done) => requestAnimationFrame(() => {
    const frame = performance.now();
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(updated - start + performance.now() - frame);
    port2.postMessage(0);
  }));
};

probe.time = async (act) => {
  await new Promise((resume) => setTimeout(resume, 15));
  const main = document.querySelector("main");
  const position = () => main.querySelector(".position").textContent;
  const before = position();
  let busy = false;
  const start = performance.now();
  await new Promise((done) => {
    const observer = new MutationObserver(() => {
      const now = main.getAttribute("aria-busy") === "true";
      busy ||= now;
      if (!now && (busy || position() !== before)) done(observer.disconnect());
    });
    observer.observe(main, { subtree: true, childList: true, characterData: true, attributeFilter: ["aria-busy"] });
    act();
  });
  return probe.painted(start);
};

probe.enter = (selector, text) => {
  const input = document.querySelector(selector);
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  input.select();
  if (!input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }))) return;
  input.value = text;
  input.dispatchEvent(new InputEvent("input", { bubbles: true }));
};`;

/** The service worker is blocked, since it would be fetching the rest of the site during the timing. */
export async function newScreen(browser: Browser): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, serviceWorkers: "block" });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(PROBES);
  return page;
}

/** Loads the lab, and returns the time until its first picture. */
export async function load(page: Page, site: string, lab: string): Promise<number> {
  await page.goto(`${site}#/${lab}?lang=en`);
  const drawn = await page.waitForFunction(
    `document.querySelector('main[aria-busy="false"] .panel') && performance.now()`,
  );
  if (await page.locator(".editor").count()) await page.locator(".cm-content").waitFor();
  return Number(await drawn.jsonValue());
}

/** Since it was last asked: the longest task on the main thread, if any passed 50 ms, and the longest wait for the engine. */
export const takeWorst = (page: Page): Promise<[number, number]> =>
  page.evaluate("[[probe.task, probe.slice], probe.task = probe.slice = 0][0]");

async function time(page: Page, action: string, text = ""): Promise<number> {
  await page.evaluate((text) => void Object.assign(window, { text }), text);
  return page.evaluate(`probe.time(() => ${action})`);
}

export async function enter(page: Page, name: string, text: string): Promise<number> {
  await findField(page, name);
  return time(page, `probe.enter('[name="${name}"]', text)`, text);
}

export const seek = (page: Page, step: number): Promise<number> =>
  time(page, 'probe.enter(".scrubber input", text)', `${step}`);

export const press = (page: Page, title: string): Promise<number> =>
  page.evaluate(`probe.time(() => document.querySelector('button[title^="${title}"]').click())`);

export const lastStep = async (page: Page): Promise<number> =>
  Number(await page.locator(".scrubber input").getAttribute("max"));

/** Gives a loaded lab these settings, and returns the time until they are drawn. */
export async function show(page: Page, lab: string, settings: Settings): Promise<number> {
  const entries = Object.entries(settings);
  // A program has no field to paste into, and packs well enough for a link.
  const pasted = entries.find(([name, value]) => name !== "program" && String(value).length > LONGEST_LINKED);
  const linked = Object.fromEntries(entries.filter((entry) => entry !== pasted));
  const link = await (await api()).link({ lab, ...linked, lang: "en" });
  let taken = await time(page, "location.hash = text", link);
  if (pasted) taken = await enter(page, pasted[0], String(pasted[1]));
  const refusal = await page.locator(".messages .bad").allTextContents();
  if (refusal.length > 0) throw new Error(`${lab}: ${refusal}`);
  return taken;
}
