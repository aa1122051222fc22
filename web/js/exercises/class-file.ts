// Opens a class's file, which may be text in any encoding or a spreadsheet's workbook.

import { loadScript } from "../assets";
import type * as Files from "../files";
import { say } from "./words";

/** As in core/exercises. */
const MOST_MB = 16;
/** How .xlsx and .ods files start, and how .xls files do. A file's name is less to be trusted. */
const WORKBOOK_STARTS = ["80,75,3,4", "208,207,17,224"];

export const CLASS_FILES = ".csv,.tsv,.txt,.xlsx,.xls,.ods";

async function read(file: File): Promise<string | undefined> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (WORKBOOK_STARTS.includes(bytes.slice(0, 4).join())) {
    const { workbookText } = await loadScript<typeof Files>("files.js");
    return workbookText(bytes);
  }
  return (await loadScript<typeof Files>("files.js")).readText(file);
}

export async function classText(file: File): Promise<string> {
  const unopened = new Error(say("class.unopened", { limit: MOST_MB }));
  if (file.size > MOST_MB << 20) throw unopened;
  const text = await read(file).catch(() => Promise.reject(unopened));
  if (text === undefined) throw new Error(say("error.workbook"));
  return text;
}
