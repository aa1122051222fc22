// Finds the files in folders and zips, and reads those that a program could use.

import { Archive, decode } from "lockstep:files";
import { type StoredFile, toBase64 } from "../bytes";
import { isHeader, isSource, isWrittenByHand, isZip, unwantedPart } from "./names";
import { type Contents, type Found, type Given, Refusal, remark } from "./types";

/** These leave room for a folder with several programs, of which one is then taken. */
const MOST_FOUND = 2000;
const MOST_MEGABYTES = 64;

/** ELF, and the three kinds of Mach-O. Windows programs are known by their names. */
const EXECUTABLE_STARTS = ["127,69,76,70", "207,250,237,254", "206,250,237,254", "202,254,186,190"];

const bytesOf = async (file: File): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

function checkSize(bytes: number): void {
  if (bytes > MOST_MEGABYTES << 20) throw new Refusal(remark("too-large", MOST_MEGABYTES));
}

/** Sizes and counts are checked as files are found, before any is read or unpacked. */
class Search {
  readonly found: Found[] = [];
  readonly skipped = new Set<string>();
  readonly archives: Archive[] = [];
  isWhole = false;
  #bytes = 0;

  async take(given: Given): Promise<void> {
    if ("path" in given) return this.#takeFile(given.path, given.file);
    const path = given.fullPath.slice(1);
    if (given.isDirectory) return this.#takeFolder(path, given as FileSystemDirectoryEntry);
    const file = await new Promise<File>((done, fail) => (given as FileSystemFileEntry).file(done, fail));
    await this.#takeFile(path, file);
  }

  #skips(path: string): boolean {
    const unwanted = unwantedPart(path);
    if (unwanted) this.skipped.add(unwanted);
    return unwanted !== undefined;
  }

  #add(file: Found): void {
    if (this.found.push(file) > MOST_FOUND) throw new Refusal(remark("too-many", MOST_FOUND));
    this.#bytes += file.size;
    checkSize(this.#bytes);
  }

  async #takeFile(path: string, file: File): Promise<void> {
    const isLoose = !path.includes("/");
    this.isWhole ||= !isLoose;
    if (isLoose && isZip(path)) await this.#takeZip(file);
    else if (isLoose || !this.#skips(path)) this.#add({ path, size: file.size, read: () => bytesOf(file) });
  }

  async #takeFolder(path: string, folder: FileSystemDirectoryEntry): Promise<void> {
    if (this.#skips(`${path}/_`)) return;
    const reader = folder.createReader();
    // A reader gives a batch at a time, and then an empty one.
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
      if (batch.length === 0) return;
      for (const entry of batch) await this.take(entry);
    }
  }

  async #takeZip(file: File): Promise<void> {
    checkSize(file.size);
    const unreadable = (): never => {
      throw new Refusal(remark("bad-zip", file.name));
    };
    const archive = Archive.open(await bytesOf(file)) ?? unreadable();
    this.archives.push(archive);
    this.isWhole = true;
    for (const [index, name] of archive.names().entries()) {
      const path = plainPath(name);
      if (!path || /[\\/]$/.test(name) || this.#skips(path)) continue;
      const size = archive.size(index) ?? unreadable();
      this.#add({ path, size, read: async () => archive.read(index) ?? unreadable() });
    }
  }
}

/** Some tools on Windows write backslashes, and macOS takes accented letters apart. */
function plainPath(name: string): string {
  const parts = name.normalize().split(/[\\/]/);
  return parts.filter((part) => !["", ".", ".."].includes(part)).join("/");
}

/** The rule of `as_text` in core/typed/src/files.rs. */
const hasControlCodes = (bytes: Uint8Array): boolean =>
  bytes.some((byte) => byte < 32 && ![9, 10, 12, 13, 27].includes(byte));

const isUtf16 = (bytes: Uint8Array): boolean => ["255,254", "254,255"].includes(bytes.subarray(0, 2).join());

/** The text that gives exactly these bytes again, if there is one. */
function exactText(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** `converted` is told of a data file that the program will not see byte for byte. */
function stored(path: string, bytes: Uint8Array, converted: string[]): StoredFile {
  if (isSource(path) || isHeader(path)) return decode(bytes);
  const isText = !hasControlCodes(bytes);
  const exact = isText ? exactText(bytes) : undefined;
  const isPlain = exact !== undefined && !exact.startsWith("\uFEFF");
  if (!isPlain && isWrittenByHand(path) && (isText || isUtf16(bytes))) {
    converted.push(path);
    return decode(bytes);
  }
  return exact ?? { base64: toBase64(bytes) };
}

export async function gather(given: Given[]): Promise<Contents> {
  const search = new Search();
  const files = new Map<string, StoredFile>();
  const converted: string[] = [];
  try {
    for (const each of given) await search.take(each);
    for (const { path, read } of search.found.sort((one, other) => (one.path < other.path ? -1 : 1))) {
      const bytes = await read();
      if (EXECUTABLE_STARTS.includes(bytes.subarray(0, 4).join())) search.skipped.add(path);
      else files.set(path, stored(path, bytes, converted));
    }
  } finally {
    for (const archive of search.archives) archive.free();
  }
  return { files, isWhole: search.isWhole, skipped: [...search.skipped].sort(), converted };
}
