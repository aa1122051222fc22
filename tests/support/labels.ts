import type { Locator } from "@playwright/test";

/** The labels of these pictures that leave their picture or cover another label, each after its panel's name. */
export const faultyLabels = (pictures: Locator): Promise<string[]> =>
  pictures.evaluateAll((all) =>
    all.flatMap((picture) => {
      const name = picture.closest("[data-panel]")?.getAttribute("data-panel");
      const frame = picture.getBoundingClientRect();
      const labels = [...picture.querySelectorAll("text")]
        .map((label) => ({ text: label.textContent, box: label.getBoundingClientRect() }))
        .filter(({ box }) => box.width > 0);
      const faults: string[] = [];
      for (const [index, { text, box }] of labels.entries()) {
        if (box.left < frame.left - 1 || box.right > frame.right + 1)
          faults.push(`${name}: ${text} is clipped`);
        for (const other of labels.slice(0, index)) {
          const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
          const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
          // A label's box has some empty room above and below its letters.
          const overlaps = across > 0.5 && down > 3.5;
          // A word on a network's input or output hides the number there, which is the same.
          const isRedrawn = text === other.text && Math.abs(box.x - other.box.x) < 2;
          if (overlaps && !isRedrawn) faults.push(`${name}: ${text} covers ${other.text}`);
        }
      }
      return faults;
    }),
  );
