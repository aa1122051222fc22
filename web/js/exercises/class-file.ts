// Opens a class's file, which may be text in any encoding or a spreadsheet's workbook.

import { loadScript } from "../assets";
import type * as Files from "../files";
import { Failure } from "./failure";

const ACCEPTED = ".csv,.tsv,.txt,.xlsx,.xls,.ods";
/** How .xlsx and .ods files start, and how .xls files do. A file's name is less to be trusted. */
const WORKBOOK_STARTS = ["80,75,3,4", "208,207,17,224"];

/** The browser may collect a picker that nothing refers to while its dialog is open. */
const picker = Object.assign(document.createElement("input"), { type: "file", accept: ACCEPTED });

function pickFile(): Promise<File> {
  return new Promise((resolve) => {
    picker.onchange = (): void => {
      const file = picker.files?.[0];
      // The same file may be chosen again once it is mended.
      picker.value = "";
      if (file) resolve(file);
    };
    picker.click();
  });
}

/** Gives nothing for a workbook that is damaged. */
async function read(file: File): Promise<string | undefined> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { readText, workbookText } = await loadScript<typeof Files>("files.js");
  const isWorkbook = WORKBOOK_STARTS.includes(bytes.slice(0, 4).join());
  return isWorkbook ? workbookText(bytes) : readText(file);
}

export async function openClassFile(largestMegabytes: number): Promise<string> {
  const file = await pickFile();
  if (file.size > largestMegabytes << 20) throw new Failure("class.unopened");
  const text = await read(file).catch(() => Promise.reject(new Failure("class.unopened")));
  if (text === undefined) throw new Failure("error.workbook");
  return text;
}
