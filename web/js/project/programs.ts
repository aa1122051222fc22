// Which of some files is the program, and which of the others belong with it.

import type { StoredFile } from "../bytes";
import { baseName, folderOf, isHeader, isSource, isWrittenByHand } from "./names";

type Files = Map<string, StoredFile>;

/** What a program starts from, with the surest first: `main`, a kernel, or the `map` of MapReduce. */
const ENTRIES = [
  /\bmain\s*\([^;{}]*\)[^;{}()]*\{|\bmain\s*\(\s*argc\s*,/,
  /\b__global__\b/,
  /\bvoid\s+map\s*\(/,
];
const COMMENT_OR_LITERAL = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'/g;
const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)/gm;

const textOf = (file: StoredFile | undefined): string => (typeof file === "string" ? file : "");
const plainName = (path: string): string => baseName(path.replaceAll("\\", "/")).toLowerCase();

/** The names, without their folders, that a text includes. */
function includesOf(file: StoredFile | undefined): string[] {
  return Array.from(textOf(file).matchAll(INCLUDE), ([, name = ""]) => plainName(name));
}

/**
 * The files that could be the program. One that another file includes is not, and neither is a loose one that the
 * `present` program includes.
 */
export function programsAmong(files: Files, isWhole: boolean, present: string): string[] {
  const paths = [...files.keys()];
  const code = paths.filter((path) => isSource(path) || isHeader(path));
  const included = new Set(code.flatMap((path) => includesOf(files.get(path))));
  if (!isWhole) for (const name of includesOf(present)) included.add(name);
  // A program that was saved from a web page or a chat is often a .txt.
  const isAlone = !isWhole && paths.length === 1;
  const sources = paths.filter((path) => isSource(path) || (isAlone && isWrittenByHand(path)));
  const bare = sources
    .filter((path) => !included.has(plainName(path)))
    .map((path) => ({ path, text: textOf(files.get(path)).replace(COMMENT_OR_LITERAL, " ") }));
  for (const entry of ENTRIES) {
    const programs = bare.filter(({ text }) => entry.test(text));
    if (programs.length > 0) return programs.map(({ path }) => path);
  }
  return [];
}

/**
 * The other programs, and all that is in their own folders, since it would clash with this one's files. A folder
 * stays if the program includes a file that is only there.
 */
export function ofOtherPrograms(files: Files, programs: string[], program: string): string[] {
  const others = programs.filter((other) => other !== program);
  const folders = [...new Set(others.map(folderOf))].filter((folder) => !program.startsWith(folder));
  const paths = [...files.keys()];
  const isIn = (path: string, among: string[]): boolean => among.some((folder) => path.startsWith(folder));
  const atHand = new Set(paths.filter((path) => !isIn(path, folders)).map(plainName));
  const lacking = includesOf(files.get(program)).filter((name) => !atHand.has(name));
  const needed = paths.filter((path) => lacking.includes(plainName(path)));
  const unneeded = folders.filter((folder) => !needed.some((path) => path.startsWith(folder)));
  return paths.filter((path) => others.includes(path) || isIn(path, unneeded));
}
