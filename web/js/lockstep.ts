// The JavaScript API, for browsers and Node.

import { withFileBytes } from "./bytes";
import { type Library, library } from "./exercises/library";
import { readPacked } from "./packed";
import { simulator } from "./simulator";
import { isTrap } from "./traps";
import type * as api from "./types";

const labs = simulator(readPacked);

export const run: typeof api.run = (config, options) => labs.run(config, options).then(withFileBytes);
export const link: typeof api.link = labs.link;

async function withLibrary<T>(
  options: api.Wording | undefined,
  use: (library: Library) => T | Promise<T>,
): Promise<T> {
  try {
    return await use(await library(labs, options?.lang));
  } catch (error) {
    if (isTrap(error)) labs.forget("exercises");
    throw error;
  }
}

export const exercises: typeof api.exercises = (options) =>
  withLibrary(options, (library) => library.entries());

export const worksheet: typeof api.worksheet = (sheet, options) =>
  withLibrary(options, (library) => library.worksheet(sheet));

export const mark: typeof api.mark = (sheet, options) =>
  withLibrary(options, (library) => library.mark(sheet, options?.working));

export const markClass: typeof api.markClass = (sheet, rows, options) =>
  withLibrary(options, (library) => library.markClass(sheet, rows, options));
