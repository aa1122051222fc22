// The table of labs, for the build and the tests. core/protocol reads the same file.

import { readFileSync } from "node:fs";
import { csvParse } from "d3-dsv";

export interface LabRow {
  name: string;
  /** The unit of the course that the lab is listed under. */
  group: string;
  /** The download that runs the lab. core/src/engines.rs has a list for each. */
  engine: string;
}

/** The labs in teaching order. */
export const LABS: LabRow[] = csvParse<keyof LabRow>(readFileSync("core/labs/labs.csv", "utf8"));

export const ENGINES = [...new Set(LABS.map((lab) => lab.engine))];

export const labsOf = (engine: string): string[] =>
  LABS.filter((lab) => lab.engine === engine).map((lab) => lab.name);
