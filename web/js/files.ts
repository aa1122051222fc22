// files.js, which is loaded only when the user opens a file.

import init, { cells, decode } from "lockstep:files";
import { fetchAsset } from "./assets";
import { projectOf } from "./project";
import type { Given, Project } from "./project/types";

let loading: Promise<unknown> | undefined;

function load(): Promise<unknown> {
  loading ??= init({ module_or_path: fetchAsset("files.wasm") }).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

export async function readText(file: File): Promise<string> {
  await load();
  return decode(new Uint8Array(await file.arrayBuffer()));
}

/** `program` is the text that the lab has now. */
export async function readProject(given: Given[], takesFiles: boolean, program: string): Promise<Project> {
  await load();
  return projectOf(given, takesFiles, program);
}

/** The first sheet as text, or nothing if the file is no workbook that can be read. */
export async function workbookText(bytes: Uint8Array): Promise<string | undefined> {
  await load();
  try {
    return cells(bytes);
  } catch {
    // A damaged file may make the reader trap.
    return undefined;
  }
}
