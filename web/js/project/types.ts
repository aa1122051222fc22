// What the parts of the opening of files pass each other, and the page.

import type { StoredFile } from "../bytes";

/** A file that has been found, and not yet read. */
export interface Found {
  path: string;
  size: number;
  read(): Promise<Uint8Array>;
}

/** What the user has picked or dropped. A folder is listed only if it is wanted. */
export type Given = { path: string; file: File } | FileSystemEntry;

/** The message `open.<key>`, with its argument. */
export interface Remark {
  key: string;
  value: string;
}

export const remark = (key: string, value: string | number = ""): Remark => ({ key, value: String(value) });

/** Ends the opening, and leaves the lab as it was. */
export class Refusal extends Error {
  constructor(readonly remark: Remark) {
    super(remark.key);
  }
}

/** The files that have been read. */
export interface Contents {
  files: Map<string, StoredFile>;
  /** They came in a folder or a zip. */
  isWhole: boolean;
  skipped: string[];
  /** The data files that were turned into UTF-8. */
  converted: string[];
}

export interface Opened {
  edits: { key: string; value: string }[];
  /** The extra file that the editor should show. */
  shown?: string | undefined;
  remarks: Remark[];
}

export interface Project {
  /** The files that could be the program. If there are several, the user chooses. */
  programs: string[];
  /** `present` is the lab's parameter `files`. */
  open(program: string | undefined, present: string): Opened;
}
