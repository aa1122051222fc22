// Turns the files that the user opens into edits of the lab.

import { decode } from "lockstep:files";
import type { StoredFile } from "../bytes";
import { parsed } from "../storage";
import { gather } from "./gather";
import { commonFolder, languageOf } from "./names";
import { ofOtherPrograms, programsAmong } from "./programs";
import { type Contents, type Given, type Opened, type Project, Refusal, type Remark, remark } from "./types";

/** The limit of core/typed/src/files.rs. */
const MOST_FILES = 256;
/** With the program, this fits in the 32 MB that a link may hold. */
const MOST_JSON_MEGABYTES = 28;
/** Four bytes for each character of the longest program. */
const PROGRAM_MEGABYTES = 4;
const MOST_NAMED = 4;

const refused = (why: Remark): Opened => ({ edits: [], remarks: [why] });

function programEdits(text: string, name: string): Opened["edits"] {
  return [
    { key: "program", value: text },
    { key: "breakpoints", value: "" },
    { key: "language", value: languageOf(name) },
  ];
}

/** A remark that names the first few of some files, unless there are none. */
function listing(key: string, names: string[]): Remark[] {
  if (names.length === 0) return [];
  const rest = names.length > MOST_NAMED ? ` … (+${names.length - MOST_NAMED})` : "";
  return [remark(key, names.slice(0, MOST_NAMED).join(", ") + rest)];
}

/** A folder or a zip with a program takes the place of the lab's files. Anything else joins them. */
function open(contents: Contents, programs: string[], program: string | undefined, present: string): Opened {
  const leftOut = program ? ofOtherPrograms(contents.files, programs, program) : [];
  const taken = [...contents.files].filter(([path]) => !leftOut.includes(path));
  const root = program ? commonFolder(taken.map(([path]) => path)) : "";
  const short = (path: string): string => (path.startsWith(root) ? path.slice(root.length) : path);
  const kept = program && contents.isWhole ? {} : parsed<Record<string, StoredFile>>(present);
  const files = new Map(Object.entries(kept ?? {}));
  for (const [path, file] of taken) files.set(short(path), file);
  if (program) files.delete(short(program));

  const json = files.size > 0 ? JSON.stringify(Object.fromEntries(files)) : "";
  const text = program ? String(contents.files.get(program)) : "";
  if (files.size > MOST_FILES) return refused(remark("too-many", MOST_FILES));
  if (new Blob([json]).size > MOST_JSON_MEGABYTES << 20) return refused(remark("too-much"));
  if (text.length > PROGRAM_MEGABYTES << 20) return refused(remark("too-large", PROGRAM_MEGABYTES));

  const added = taken.filter(([path]) => path !== program).map(([path]) => short(path));
  const converted = contents.converted.filter((path) => path !== program && !leftOut.includes(path));
  const remarks = [
    ...listing("program", program && contents.files.size > 1 ? [short(program)] : []),
    ...listing("added", added),
    ...listing("other-programs", leftOut.map(short)),
    ...listing("skipped", contents.skipped.map(short)),
    ...listing("converted", converted.map(short)),
  ];
  if (taken.length === 0) return { edits: [], remarks: [remark("nothing"), ...remarks] };
  const edits = [...(program ? programEdits(text, program) : []), { key: "files", value: json }];
  return { edits, remarks, shown: !program && added.length === 1 ? added[0] : undefined };
}

async function withFiles(given: Given[], presentProgram: string): Promise<Project> {
  const contents = await gather(given);
  const programs = programsAmong(contents.files, contents.isWhole, presentProgram);
  return { programs, open: (program, present) => open(contents, programs, program, present) };
}

/** A lab that has no C takes one file of any name, as its program. */
async function programAlone([only, ...others]: Given[]): Promise<Project> {
  if (!only || !("path" in only) || others.length > 0) throw new Refusal(remark("one-file"));
  if (only.file.size > PROGRAM_MEGABYTES << 20) throw new Refusal(remark("too-large", PROGRAM_MEGABYTES));
  const text = decode(new Uint8Array(await only.file.arrayBuffer()));
  return { programs: [], open: () => ({ edits: programEdits(text, only.path), remarks: [] }) };
}

export async function projectOf(given: Given[], takesFiles: boolean, program: string): Promise<Project> {
  try {
    return await (takesFiles ? withFiles(given, program) : programAlone(given));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { programs: [], open: () => refused(error.remark) };
  }
}
