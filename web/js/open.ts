// Asks the user for files. Their decoder is fetched only when it is needed.

import { loadScript } from "./assets";
import type * as Files from "./files";

/** Four bytes for each character of the longest program. */
const PROGRAM_BYTES = 4 << 20;

/** Resolves to the name and the text of each. */
export async function openFiles(
  multiple: boolean,
  mostBytes = PROGRAM_BYTES,
  accept = "",
): Promise<string[][]> {
  const picker = Object.assign(document.createElement("input"), { type: "file", multiple, accept });
  const picked = new Promise((done) => picker.addEventListener("change", done));
  picker.click();
  await picked;
  const files = Array.from(picker.files ?? []);
  if (files.some((file) => file.size > mostBytes)) throw new Error("A file is too large.");
  const { readText } = await loadScript<typeof Files>("files.js");
  return Promise.all(files.map(async (file) => [file.name, await readText(file)]));
}
