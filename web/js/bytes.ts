// Binary files, which JSON and links hold in base64.

import type { Report } from "./types";

/** A value in the parameter `files`. */
export type StoredFile = string | { base64: string };

/** A call takes only so many arguments. */
const CHUNK = 8192;

export function toBase64(bytes: Uint8Array): string {
  let characters = "";
  for (let start = 0; start < bytes.length; start += CHUNK) {
    characters += String.fromCharCode(...bytes.subarray(start, start + CHUNK));
  }
  return btoa(characters);
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const characters = atob(base64);
  return new Uint8Array(characters.length).map((_, index) => characters.charCodeAt(index));
}

/** An engine's report as the API gives it, with each binary file that was written as bytes. */
export function withFileBytes(report: Report): Report {
  const stored = report.results.files as Record<string, StoredFile> | undefined;
  if (!stored) return report;
  const files = Object.entries(stored).map(([name, file]) => [
    name,
    typeof file === "string" ? file : fromBase64(file.base64),
  ]);
  report.results.files = Object.fromEntries(files);
  return report;
}
