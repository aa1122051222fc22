// A budget is a tripwire for accidents. `make bench` prints how much room each one has left.

import { BUDGETS, kilobytesUntilUsable } from "../support/budgets";
import { expect, test } from "./fixtures";

for (const { name, link, kilobytes } of BUDGETS) {
  test(`${name} is usable within ${kilobytes} KB, gzipped`, async ({ browser, site }) => {
    expect(await kilobytesUntilUsable(browser, site, link)).toBeLessThanOrEqual(kilobytes);
  });
}
