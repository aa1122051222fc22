// Lays out each target's first corpus and its dictionary, from Lockstep's own examples. It needs dist/.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { exercises, link, mark, run, worksheet } from "../dist/lockstep.js";

const DATA = "tests/conformance/data";
const TARGETS_OF_FOLDERS: Record<string, [target: string, lab?: string]> = {
  "core/labs/arrays/src/array/examples": ["array"],
  "core/labs/vectors/src/vector/examples": ["vector"],
  "core/labs/simd/src/x86/examples": ["x86"],
  "core/labs/gpu/src/gpu/examples": ["c", "gpu"],
  "core/labs/simd/src/intrinsics/examples": ["c", "intrinsics"],
  "core/labs/parallel/src/mapreduce/examples": ["c", "mapreduce"],
  "core/labs/parallel/src/mpi/examples": ["c", "mpi"],
  "core/labs/parallel/src/threads/examples": ["c", "threads"],
  [`${DATA}/c`]: ["c", "gpu"],
  [`${DATA}/cuda`]: ["c", "gpu"],
  [`${DATA}/intrinsics`]: ["c", "intrinsics"],
  [`${DATA}/mips`]: ["vector"],
  [`${DATA}/mpi`]: ["c", "mpi"],
  [`${DATA}/openmp`]: ["c", "threads"],
  [`${DATA}/pthreads`]: ["c", "threads"],
  [`${DATA}/ptxas`]: ["ptxas"],
  [`${DATA}/x86`]: ["x86"],
};
const EDGES =
  "0 -1 255 65536 2147483647 -2147483648 4294967295 9223372036854775807 1e308 1e-320 nan ， （ １ 中";

const fields = new Set<string>();
const words = new Map<string, Set<string>>();

function add(target: string, input: string): void {
  mkdirSync(`fuzz/corpus/${target}`, { recursive: true });
  writeFileSync(`fuzz/corpus/${target}/${createHash("sha1").update(input).digest("hex")}`, input);
  const known = words.get(target) ?? new Set(EDGES.split(" "));
  for (const [word] of input.matchAll(/[.#%$&]?[A-Za-z_][\w.]{1,24}=?/g)) known.add(word);
  words.set(target, known);
}

function dictionaryLine(word: string): string {
  return `"${Buffer.from(word).toString("hex").replace(/../g, "\\x$&")}"\n`;
}

/** The names that the refusal of an unknown one lists. */
async function choices(badLink: string): Promise<string[]> {
  const { diagnostics } = await run(badLink);
  return diagnostics[0]?.message.match(/[\w-]+(, [\w-]+)+/)?.[0].split(", ") ?? [];
}

function addFiles(): void {
  for (const [folder, [target, lab]] of Object.entries(TARGETS_OF_FOLDERS)) {
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
    for (const name of names.filter((name) => /\.(asm|s|c|cpp|cu|txt)$/.test(name))) {
      const text = readFileSync(`${folder}/${name}`, "utf8");
      add(target, lab ? `${lab}\n${text}` : text);
      if (lab) add("preprocessor", text);
    }
  }
  add("preprocessor", readFileSync("core/cc/library/macros.h", "utf8"));
}

/** The link itself, and each of its fields that holds more than a word. */
async function addLink(short: string): Promise<void> {
  const whole = await link(short);
  add("links", whole);
  const [lab = "", query] = whole.split("?");
  for (const [key, value] of new URLSearchParams(query)) {
    const text = key.endsWith(".z") ? inflateSync(Buffer.from(value, "base64url")).toString() : value;
    const field = `${key.replace(".z", "")}\n${text}`;
    if (/^[\w.-]+$/.test(text) || fields.has(lab + field)) continue;
    fields.add(lab + field);
    add("lists", `${short}\n${field}`);
  }
}

async function addExercises(): Promise<void> {
  for (const { id } of await exercises()) {
    const answer = (await mark({ questions: [id] }))[0]?.expected ?? "";
    const own = { link: "#/routing?to=5", result: "distance", text: "How far?", tolerance: 0.1 };
    add("links", (await worksheet({ questions: [id, own], seed: 1, answers: [answer, 3] })).link);
    for (const text of [answer, `ID,Name,Q1\n101,Ann,"${answer}"\n102,Bo,`]) {
      add("lists", `#/exercises?q=${id}\na1\n${text}`);
    }
  }
}

addFiles();
for (const lab of await choices("#/unknown")) {
  for (const example of await choices(`#/${lab}?example=unknown`))
    await addLink(`#/${lab}?example=${example}`);
}
for (const golden of JSON.parse(readFileSync(`${DATA}/golden-links.json`, "utf8"))) {
  await addLink(golden.link);
}
for (const name of readdirSync("core/labs/arrays/src/bsp/examples")) {
  add("lists", `#/bsp\nprogram\n${readFileSync(`core/labs/arrays/src/bsp/examples/${name}`, "utf8")}`);
}
await addExercises();
for (const [target, known] of words) {
  writeFileSync(`fuzz/corpus/${target}.dict`, [...known].map(dictionaryLine).join(""));
}
