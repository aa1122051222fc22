// Loads files from the folder of assets.

import { locate } from "./locate";

const failures = new Map<string, number>();

export async function fetchAsset(path: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(await locate(path), options);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

export async function loadScript<Module>(path: string): Promise<Module> {
  // A browser remembers that an import failed, so each new try needs an address of its own.
  const failed = failures.get(path) ?? 0;
  return import((await locate(path)) + (failed ? `#${failed}` : "")).catch((error: unknown) => {
    failures.set(path, failed + 1);
    throw error;
  });
}
