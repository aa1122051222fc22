// exercises/services.js: the worker, the storage and the files that the exercises need. The page
// fetches it, with the exercises' styles, when they are first shown.

import { csvParseRows, tsvFormatRows } from "d3-dsv";
import { loadScript } from "../assets";
import type * as Editor from "../editor/editor";

export { addToBasket, basket, keepBasket } from "./basket";
export { openClassFile } from "./class-file";
export { markClass, readColumns } from "./columns";
export { abandonCalls, endWorker } from "./remote";
export * from "./sheets";
export { clearComputer } from "./store";
export { earlierTexts, keepText, keptText, setTextAside, sheetKey } from "./texts";
export { keepAnswers, keepOpenSheet, openSheet, otherVersions, setAnswersAside, storedAnswers } from "./work";

document.head.append(Object.assign(document.createElement("style"), { textContent: STYLES }));

export function attachEditor(field: HTMLTextAreaElement, syntax: "assembly" | "c"): void {
  loadScript<typeof Editor>("editor.js").then((editor) => editor.replaceField(field, syntax), console.warn);
}

export function spreadsheetRows(csv: string): string {
  return tsvFormatRows(csvParseRows(csv.replace("\uFEFF", "")));
}

export function dateText(time: number): string {
  const style = { dateStyle: "medium", timeStyle: "medium" } as const;
  return new Date(time).toLocaleString(document.documentElement.lang, style);
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

export function scrollToMiddle(element: Element): void {
  element.scrollIntoView({ block: "center" });
}
