// What the search finds, without a page. search.spec.ts has the boxes.

import { LABS } from "../../web/build/labs";
import { lessons } from "../../web/build/lessons";
import { examplesOf, glossaryIndex, message, piecesOf, wholeIndex } from "../../web/build/search";
import type { Index } from "../../web/js/search/index";
import { finder } from "../../web/js/search/matching";
import { data, expect, test } from "./fixtures";

function searchOf({ entries, simplified }: Index) {
  const find = finder(entries, simplified);
  return (query: string) => find(query).map(({ entry }) => entry);
}

test("every topic of the home page and of the lessons is the name of a term, in each language", () => {
  const units = [...new Set(LABS.map(({ group }) => group))];
  const lists = [
    ...units.flatMap((unit) => [message(`group.${unit}`), message(`home.group.${unit}`)]),
    ...[...lessons.values()].map(({ topics }) => topics),
  ];
  const topics = lists.flatMap(piecesOf);
  expect(topics).toEqual(expect.arrayContaining(["链接技术", "向量处理机", "strip mining", "鏈結"]));
  for (const index of [glossaryIndex(), wholeIndex()]) {
    // A mention in some other term's meaning would not explain the topic.
    const search = searchOf({ ...index, entries: index.entries.map((entry) => ({ ...entry, prose: [] })) });
    expect(topics.filter((topic) => !search(topic).some(({ kind }) => kind === "term"))).toEqual([]);
  }
});

test("the glossary puts first the term that was meant", () => {
  const search = searchOf(glossaryIndex());
  for (const [term, queries] of Object.entries({
    chaining: ["链接技术", "鏈接技術", "CHAINING", "什么是链接"],
    "vector processor": ["向量处理机", "向量處理機", "向量处理器"],
    "Amdahl’s law": ["阿姆达尔", "阿姆達爾定律", "Amdahl's Law", "amdahl定律", "Ａｍｄａｈｌ"],
    thread: ["線程", "执行绪", "threads"],
    "Beneš network": ["benes"],
    "Cray-1": ["cray1", "ＣＲＡＹ　１"],
    vectorisation: ["vectorization"],
    pipeline: ["pipelining", "pipel"],
    "streaming multiprocessor (SM)": ["sm"],
  }))
    for (const query of queries) expect(search(query)[0]?.title.en, query).toBe(term);
  for (const query of ["(?*", "\\", "__proto__", "qzx"]) expect(search(query), query).toEqual([]);
});

test("a lab comes first for its id, and everything is found by its title in each language", () => {
  const index = wholeIndex();
  const search = searchOf(index);
  for (const { name } of LABS) expect(search(name)[0]?.link.en).toBe(`#/${name}`);
  expect(search("cuda")[0]?.link.en).toBe("#/gpu");
  expect(search("matmul-tiled")[0]?.link.en).toBe("#/gpu?example=matmul-tiled");
  const lost = index.entries.filter((entry) =>
    Object.values(entry.title).some((title) => !search(title).includes(entry)),
  );
  expect(lost).toEqual([]);
});

test("the index has every example that a released link names", () => {
  const pinned = [...data("golden-links.json").matchAll(/#\/([\w-]+)\?v=1&example=([\w-]+)/g)];
  expect(pinned.length).toBeGreaterThan(200);
  expect(pinned.filter(([, lab, name]) => !examplesOf(lab).includes(name))).toEqual([]);
});
