import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Api from "../../web/js/types";
import { expect, goldenLinks, test } from "./fixtures";

const load = (): Promise<typeof Api> => import(pathToFileURL(resolve("dist/lockstep.js")).href);

test("golden links give their results, the same in Node and in the browser", async ({ page, site, host }) => {
  const { run } = await load();
  await page.goto(host);
  for (const { link, results } of goldenLinks()) {
    const report = await run(link);
    const near = Object.entries(results).map(([key, value]) => [
      key,
      typeof value === "number" ? expect.closeTo(value, 9) : value,
    ]);
    expect(report, link).toMatchObject({ status: "finished", results: Object.fromEntries(near) });
    expect(
      await page.evaluate(async ([api, link]) => (await import(api)).run(link), [`${site}lockstep.js`, link]),
    ).toEqual(report);
  }
});

test("a config and its link give the same plain JSON", async () => {
  const { run, link } = await load();
  for (const config of [
    { lab: "routing", topology: "illiac", nodes: 64, from: 0, to: 36, cuts: [[0, 63]] },
    { lab: "occupancy", cc: 8, threads: 96, registers: undefined },
    { lab: "speedup", values: [1, 200, -3.5], log: false },
  ]) {
    const report = await run(config);
    expect(report).toMatchObject({ status: "finished", stdout: "", diagnostics: [] });
    expect(JSON.parse(JSON.stringify(report))).toStrictEqual(report);
    expect(await run(await link(config))).toEqual(report);
  }
});

test("bad input resolves with a diagnostic", async () => {
  const { run, link } = await load();
  expect(await run({ lab: "speedup", values: "1 2\n3 x", lang: "zh-Hans" })).toEqual({
    status: "invalid",
    steps: 0,
    stdout: "",
    results: {},
    diagnostics: [
      {
        code: "bad-value",
        severity: "error",
        message: "自己的数据（values）：第 2 行第 3 列：“x”不是数字。",
        parameter: "values",
        file: null,
        line: 2,
        column: 3,
      },
    ],
  });
  for (const input of [
    undefined,
    null,
    5,
    "",
    [],
    {},
    { lab: "routing", to: Number.NaN },
    { lab: "routing", to: { a: 1 } },
  ]) {
    expect((await run(input as never)).status).toBe("invalid");
  }
  expect(await run({ lab: "speedup", n: 1000, processors: 1 }, { maxSteps: 10 })).toMatchObject({
    status: "limit",
    steps: 10,
  });
  await expect(link({ lab: "nowhere" })).rejects.toThrow("no lab called “nowhere”");
});
