// Downloads that count their bytes. Each asset is fetched once, and kept. A failure is forgotten, so that the
// next call tries again.

import { fetchAsset } from "../assets";

export interface Download {
  bytes: Promise<ArrayBuffer>;
  /** The share that has arrived, from 0 to 1. */
  share: number;
  /** The bytes that cross the network, which are fewer if the host compresses. Unknown until it answers. */
  wireSize?: number;
  controller: AbortController;
}

const downloads = new Map<string, Download>();
/** The browser's cache may hold the bad copy of these. */
const failed = new Set<string>();
let progressed: (() => void) | undefined;

/** `listener` is called whenever more of any download has arrived. */
export function watchDownloads(listener: () => void): void {
  progressed = listener;
}

async function receive(path: string, progress: Omit<Download, "bytes">): Promise<ArrayBuffer> {
  const size = PART_SIZES[path] as number;
  const cache = failed.has(path) ? "reload" : "default";
  const response = await fetchAsset(path, { cache, signal: progress.controller.signal });
  progress.wireSize = Number(response.headers.get("Content-Length")) || size;

  const bytes = new Uint8Array(size);
  const reader = (response.body as ReadableStream<Uint8Array>).getReader();
  let received = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    bytes.set(chunk.value, received);
    received += chunk.value.length;
    progress.share = received / size;
    progressed?.();
  }
  // The file was cut short, or a network that wants a login has answered with a page of its own.
  if (received !== size) throw new Error(`${response.url} has ${received} bytes, and not ${size}.`);
  return bytes.buffer;
}

export function download(path: string): Download {
  const known = downloads.get(path);
  if (known) return known;

  const progress = { share: 0, controller: new AbortController() };
  const started = Object.assign(progress, { bytes: receive(path, progress) });
  downloads.set(path, started);
  started.bytes.catch(() => {
    if (started.controller.signal.aborted) return;
    downloads.delete(path);
    failed.add(path);
  });
  return started;
}

/** Gives up what is still on its way for a page that the user has left, to leave the network to these. */
export function abandonAllBut(paths: string[]): void {
  for (const [path, { share, controller }] of downloads) {
    if (share === 1 || paths.includes(path)) continue;
    controller.abort();
    downloads.delete(path);
  }
}
