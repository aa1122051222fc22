// Loads files from the folder of assets.

import { locate } from "./locate";

const failures = new Map<string, number>();
const scripts = new Map<string, Promise<unknown>>();

/** The host has no such file, most likely because it has published another release since this page was opened. */
export class MissingAsset extends Error {}

export async function fetchAsset(path: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(await locate(path), options);
  // No asset is a page, but some hosts answer for a missing file with their front page.
  const isPage = response.ok && response.headers.get("Content-Type")?.includes("text/html");
  if (isPage || response.status === 404 || response.status === 410) throw new MissingAsset(response.url);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

async function importScript(path: string): Promise<unknown> {
  // A browser remembers that an import failed, so each new try needs an address of its own.
  const failed = failures.get(path) ?? 0;
  try {
    return await import((await locate(path)) + (failed ? `#${failed}` : ""));
  } catch (error) {
    failures.set(path, failed + 1);
    scripts.delete(path);
    throw error;
  }
}

/** Calls that overlap share one import. Each might be given another address, and the script would then run twice. */
export function loadScript<Module>(path: string): Promise<Module> {
  const script = scripts.get(path) ?? importScript(path);
  scripts.set(path, script);
  return script as Promise<Module>;
}
