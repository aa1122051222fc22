// Every link to a lab in the lessons, the errata and the docs is run through the published API.

import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { LANGUAGES } from "../../web/build/bundle";
import { type Figure, glossary, lessons, linkOf, QUOTED, type Run, texts } from "../../web/build/lessons";
import { routeOf } from "../../web/js/link";
import type * as api from "../../web/js/types";

const run: typeof api.run = async (link) => (await import(pathToFileURL("dist/lockstep.js").href)).run(link);

/** `lines.line=9.passes` is `passes` in the entry of `lines` whose `line` is 9. */
function lookUp(report: api.Report, path: string): unknown {
  const descend = (value: unknown, part: string): unknown => {
    const [key = "", wanted] = part.split("=");
    if (wanted === undefined) return (value as Record<string, unknown> | undefined)?.[key];
    return (value as Record<string, unknown>[]).find((entry) => String(entry[key]) === wanted);
  };
  return path.split(".").reduce(descend, { ...report, ...report.results });
}

/** A measured number, to as many places as the stated one has. */
function asStated(measured: unknown, stated: Figure): unknown {
  if (typeof measured !== "number") return measured;
  const places = String(stated).match(/\.(\d+)/)?.[1]?.length ?? 0;
  return String(stated).endsWith("%")
    ? `${(measured * 100).toFixed(places)}%`
    : Number(measured.toFixed(places));
}

async function check(source: Run): Promise<void> {
  const link = linkOf(source);
  const report = await run(link);
  expect(Object.keys(source.results), link).not.toEqual([]);
  for (const [path, stated] of Object.entries({ status: "finished", ...source.results })) {
    if (path === "stdout") expect.soft(report.stdout, link).toContain(stated);
    else expect.soft(asStated(lookUp(report, path), stated), `${path} of ${link}`).toEqual(stated);
  }
  const codes = report.diagnostics.map(({ code }) => code);
  expect(codes, link).not.toContain("unused-parameter");
  expect(report.status, link).not.toBe("invalid");
  const step = new URLSearchParams(link.split("?")[1]).get("step");
  expect(Number(step), `step of ${link}`).toBeLessThanOrEqual(report.steps);
  const quoted = LANGUAGES.map((language) => new Set(source.why[language]?.match(QUOTED)));
  for (const figures of quoted)
    expect(figures, `every language of ${link} quotes the same`).toEqual(quoted[0]);
}

for (const [lab, { stops }] of lessons) {
  test(`the lesson on ${lab} quotes what its links give`, async () => {
    expect([3, 4]).toContain(stops.length);
    for (const stop of stops) {
      expect(routeOf(stop.link)).toBe(lab);
      await check(stop);
    }
  });
}

test("the errata quote what their links give", async () => {
  for (const erratum of texts.flatMap((text) => text.errata)) await check(erratum);
});

test("the glossary names each term once, and covers every lab", () => {
  expect(new Set(glossary.map(({ lab }) => lab))).toEqual(new Set(lessons.keys()));
  for (const language of LANGUAGES)
    expect(new Set(glossary.map(({ term }) => term[language])).size).toBe(glossary.length);
});

/** A link ends at a space, a quote, or a bracket that it did not open. An ellipsis stands for more parameters. */
function linksIn(markdown: string): string[] {
  const links = markdown.match(/#\/[\w-]+(\?(\([^\s)]*\)|[^\s"'`<>()|])*)?/g) ?? [];
  return links.map((link) => link.replaceAll("&amp;", "&").replace(/[?&]?….*|[.,;:。，]$/, ""));
}

test("links are found in prose, Markdown and HTML", () => {
  const text = '`#/x86`, [a](https://a.org/#/network?apply=S(x)) "#/routing?to=2&amp;v=1" #/sort?n=4&…';
  expect(linksIn(text)).toEqual(["#/x86", "#/network?apply=S(x)", "#/routing?to=2&v=1", "#/sort?n=4"]);
});

const documents = [".", "docs"].flatMap((folder) =>
  readdirSync(folder).flatMap((name) => (name.endsWith(".md") ? [`${folder}/${name}`] : [])),
);

test("every link in the docs and the READMEs is valid", async () => {
  const found = documents.flatMap((path) =>
    linksIn(readFileSync(path, "utf8")).map((link) => ({ path, link })),
  );
  expect(found.length).toBeGreaterThan(5);
  for (const { path, link } of found) {
    if (["learn", "exercises"].includes(routeOf(link))) {
      const parameters = new URLSearchParams(link.split("?")[1]);
      const lab = parameters.get("lesson") || parameters.get("lab");
      if (lab) expect.soft([...lessons.keys()], `${link} in ${path}`).toContain(lab);
    } else {
      const { status, diagnostics } = await run(link);
      expect.soft(status, `${link} in ${path}: ${diagnostics[0]?.message}`).not.toBe("invalid");
    }
  }
});
