import type { Locator, Page } from "@playwright/test";
import { saved } from "../support/as-user";
import { drawn, expect, panel, position, press, test } from "./fixtures";

type Move = {
  /** The lab and its settings. */
  link: string;
  /** The step that moves the data. */
  step: number;
  panel: string;
  /** What the first few of the moving things say, worked out from the example's data. */
  words: string[];
};

const MOVES: Move[] = [
  // From PU0 to PU63, around the outside of the grid.
  { link: "routing?from=0&to=36", step: 1, panel: "network", words: [""] },
  // The prefix sums of 1, 2, 3, … route every value by one, and then broadcast that distance.
  { link: "array?pes=64", step: 5, panel: "machine", words: ["1", "2", "3"] },
  { link: "array?pes=64", step: 6, panel: "machine", words: ["1", "1", "1"] },
  { link: "bsp?modules=17", step: 2, panel: "machine", words: ["A0", "A1", "A2"] },
  { link: "banks?stride=2", step: 5, panel: "schedule", words: ["4"] },
  { link: "network?input=13", step: 1, panel: "wires", words: ["0", "1", "2"] },
  { link: "network?input=13", step: 1, panel: "bits", words: ["1", "0", "1", "1"] },
  { link: "multistage?nodes=8", step: 2, panel: "network", words: ["0", "1", "2"] },
  { link: "multistage?example=crossbar", step: 1, panel: "network", words: ["0", "1"] },
  { link: "pipeline?tasks=6", step: 2, panel: "space-time", words: ["1"] },
  { link: "vector?n=64", step: 11, panel: "units", words: ["7", "6", "5"] },
  // The first paddb adds 1 to each of 0, 1, 2, …
  { link: "x86?example=textbook", step: 5, panel: "lanes", words: ["0", "1", "1", "1", "2", "1"] },
  { link: "intrinsics?lang=en", step: 13, panel: "lanes", words: ["1", "10", "2", "20"] },
  // The lanes load i % 10, and then each takes the value of the lane 16 above.
  { link: "gpu?example=shuffle", step: 11, panel: "lanes", words: ["0", "1", "2"] },
  { link: "gpu?example=shuffle", step: 13, panel: "lanes", words: ["6", "7", "8", "9", "0"] },
  { link: "threads?lang=en", step: 3, panel: "lanes", words: ["", "", ""] },
  { link: "mpi?ranks=4", step: 29, panel: "messages", words: ["4800"] },
  { link: "mapreduce?nodes=3", step: 11, panel: "flow", words: ["rain 2"] },
  { link: "cluster?racks=64", step: 1, panel: "racks", words: ["1000 Mb/s"] },
  { link: "cluster?example=relay", step: 1, panel: "racks", words: ["1000 Mb/s"] },
  { link: "cluster?example=mixed", step: 4, panel: "sites", words: ["J1"] },
  { link: "sort?example=shuffle", step: 1, panel: "sorter", words: ["2", "5"] },
  { link: "sort?example=odd-even", step: 1, panel: "network", words: ["6", "5", "4", "3"] },
  { link: "systolic?design=matrix-vector", step: 2, panel: "array", words: ["7"] },
  { link: "speedup?n=8", step: 2, panel: "tree", words: ["1", "5", "3", "7"] },
  { link: "speedup?model=pipeline", step: 3, panel: "space-time", words: ["3", "2", "1"] },
];

/** Holds every animation at its start, so that a test can set its time. */
test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (keyframes, options) {
      const animation = animate.call(this, keyframes, options);
      animation.pause();
      return animation;
    };
  }),
);

const animationsIn = (card: Locator): Promise<number> =>
  card.evaluate((element) => element.getAnimations({ subtree: true }).length);

const finish = (card: Locator): Promise<void> =>
  card.evaluate(async (element) => {
    const animations = element.getAnimations({ subtree: true });
    for (const animation of animations) animation.finish();
    await Promise.all(animations.map((animation) => animation.finished));
  });

async function stepTo(page: Page, key: string, step: number): Promise<void> {
  await page.keyboard.press(key);
  await expect(position(page)).toHaveText(new RegExp(`^${step} /`));
  // The words set off in the frame after the step's own.
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** Only a panel that can be seen moves. */
async function inSight(page: Page, id: string): Promise<Locator> {
  const card = panel(page, id);
  await card.scrollIntoViewIfNeeded();
  await card.locator("[data-seen]").waitFor();
  return card;
}

/**
 * Sets the time to the middle of the step. Gives what each moving thing says, and how far it then is
 * from the middle of its way and from that way's start.
 */
const halfway = (card: Locator) =>
  card.evaluate((element) => {
    const wordWays = [...element.querySelectorAll<SVGPathElement>(".way[data-word]")];
    return [...element.querySelectorAll<SVGGElement>(".traveller, .slides")].map((thing, index) => {
      const isPiece = thing.matches(".slides");
      const way = (isPiece ? thing.previousElementSibling : wordWays[index]) as SVGPathElement;
      const animation = thing.getAnimations()[0] as Animation;
      const placeAt = (share: number): DOMPoint => {
        animation.currentTime = share * Number(animation.effect?.getTiming().duration);
        const { x, y, width, height } = thing.getBoundingClientRect();
        return new DOMPoint(x + width / 2, y + height / 2);
      };
      const onWay = (share: number): DOMPoint =>
        way.getPointAtLength(share * way.getTotalLength()).matrixTransform(way.getScreenCTM() as DOMMatrix);
      const end = placeAt(1);
      const middle = placeAt(0.5);
      // A piece need not be centred on its way, so everything is measured from the end.
      const offset = (share: number): number =>
        Math.hypot(
          middle.x - end.x - (onWay(share).x - onWay(1).x),
          middle.y - end.y - (onWay(share).y - onWay(1).y),
        );
      return { word: thing.textContent, fromMiddle: offset(0.5), fromStart: offset(0) };
    });
  });

for (const { link, step, panel: id, words } of MOVES) {
  test(`${link}: step ${step} moves data in ${id}, unless motion is reduced`, async ({ page, open }) => {
    await open(`#/${link}&step=${step - 1}`);
    const card = await inSight(page, id);
    await stepTo(page, "ArrowRight", step);
    const moving = await halfway(card);
    expect(moving.slice(0, words.length).map(({ word }) => word)).toEqual(words);
    for (const { fromMiddle, fromStart } of moving) {
      expect(fromMiddle).toBeLessThan(8);
      expect(fromStart).toBeGreaterThan(2);
    }
    await finish(card);
    await expect(card.locator(".traveller")).toHaveCount(0);
    const still = await card.locator(".picture text").allTextContents();

    await stepTo(page, "ArrowLeft", step - 1);
    await page.emulateMedia({ reducedMotion: "reduce" });
    await stepTo(page, "ArrowRight", step);
    expect(await animationsIn(card)).toBe(0);
    expect(await card.locator(".picture text").allTextContents()).toEqual(still);
  });
}

test("a word that wraps around goes outside the grid, as its link does", async ({ page, open }) => {
  await open("#/routing?from=0&to=63&step=0");
  const card = await inSight(page, "network");
  await stepTo(page, "ArrowRight", 1);
  await halfway(card);
  const word = await card.locator(".traveller").boundingBox();
  const corner = await card.locator(".node").nth(56).boundingBox();
  expect(word && corner && word.y > corner.y + corner.height).toBe(true);
});

test("each step forward starts afresh, by hand and in Play, and a step back moves nothing", async ({
  page,
  open,
}) => {
  await open("#/banks?stride=1&step=0");
  const card = await inSight(page, "schedule");
  for (const step of [1, 2]) {
    await stepTo(page, "ArrowRight", step);
    await expect(card.locator(".traveller")).toHaveText([String(step - 1)]);
  }
  await stepTo(page, "ArrowLeft", 1);
  expect(await animationsIn(card)).toBe(0);
  await expect(card.locator(".traveller")).toHaveCount(0);

  const words = await card.evaluateHandle((element) => {
    const seen = new Set<string>();
    const note = () => seen.add(element.querySelector(".traveller")?.textContent ?? "");
    new MutationObserver(note).observe(element, { subtree: true, childList: true });
    return seen;
  });
  await press(page, "Play");
  await expect
    .poll(() => words.evaluate((seen) => [...seen]))
    .toEqual(expect.arrayContaining(["1", "2", "3"]));
});

test("nothing replays on hover, on a change of tab or on a resize", async ({ page, open }) => {
  await open("#/array?pes=64&step=4");
  const card = await inSight(page, "machine");
  await stepTo(page, "ArrowRight", 5);
  await finish(card);
  await card.locator(".picture").hover();
  await card.locator(".tooltip").waitFor();
  expect(await animationsIn(card)).toBe(0);
  for (const name of ["Time", "Machine"]) await page.getByRole("tab", { name, exact: true }).click();
  await page.setViewportSize({ width: 1200, height: 700 });
  await drawn(page);
  await inSight(page, "machine");
  expect(await animationsIn(card)).toBe(0);
});

test("a picture that is saved in mid-step is the still one", async ({ page, open }) => {
  for (const [link, id] of [
    ["speedup?n=8", "tree"],
    ["sort?example=shuffle", "sorter"],
  ] as const) {
    await open(`#/${link}&step=0`);
    const card = await inSight(page, id);
    await stepTo(page, "ArrowRight", 1);
    await halfway(card);
    const midway = (await saved(card, "SVG")).toString();
    await finish(card);
    expect(midway).toBe((await saved(card, "SVG")).toString());
    expect(midway).not.toContain("data-word");
  }
});

test("of 256 words, only a sample travels", async ({ page, open }) => {
  await open("#/array?pes=256&step=4");
  const card = await inSight(page, "machine");
  await stepTo(page, "ArrowRight", 5);
  const count = await card.locator(".traveller").count();
  expect(count).toBeGreaterThan(32);
  expect(count).toBeLessThanOrEqual(128);
});
