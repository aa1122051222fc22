// Ways out of the page: the clipboard and files.

import { csvFormatRows, tsvFormatRows } from "d3-dsv";
import { loadScript } from "./assets";
import { fromBase64 } from "./bytes";
import { routeOf } from "./link";
import type * as Copy from "./offline/copy";
import { pictureText, rasterise } from "./picture";

/** A spreadsheet would run such a cell, unless it is a number. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;
const NEGATIVE = /^-[\d.]+(e[+-]?\d+)?$/;

const defused = (rows: string[][]): string[][] =>
  rows.map((row) => row.map((cell) => (FORMULA.test(cell) && !NEGATIVE.test(cell) ? `'${cell}` : cell)));

export const tableText = (rows: string[][]): string => tsvFormatRows(defused(rows));

export async function copyText(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
}

export function saveCsv(name: string, rows: string[][]): void {
  // Without the byte-order mark, Excel misreads Chinese.
  download(`${name}.csv`, new Blob(["\uFEFF", csvFormatRows(defused(rows)), "\n"], { type: "text/csv" }));
}

export function saveText(name: string, text: string): void {
  download(name, new Blob([text], { type: "text/plain" }));
}

export function saveBytes(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  download(name, new Blob([bytes], { type: "application/octet-stream" }));
}

export const saveBase64 = (name: string, base64: string): void => saveBytes(name, fromBase64(base64));

export async function saveLab(address: string): Promise<void> {
  const { copyOpeningOn } = await loadScript<typeof Copy>("copy.js");
  download(`lockstep-${routeOf(address)}.html`, await copyOpeningOn(address.slice(address.indexOf("#"))));
}

export async function savePicture(name: string, picture: SVGSVGElement, png: boolean): Promise<void> {
  const svg = pictureText(picture);
  if (png) download(`${name}.png`, await rasterise(svg));
  else download(`${name}.svg`, new Blob([svg], { type: "image/svg+xml" }));
}

function download(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name.slice(name.lastIndexOf("/") + 1);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
