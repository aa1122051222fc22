// Runs the library off the page's thread. Only the page knows where the assets are, so the worker
// asks it for them.

import { simulator } from "../simulator";
import { isTrap } from "../traps";
import type { ClassOptions } from "../types";
import { type Library, library } from "./library";

export type Method = keyof Library;

export type ToWorker =
  { id: number; lang: string; method: Method; args: unknown[] } | { asset: string; bytes?: Uint8Array };

export type FromWorker =
  | { id: number; value?: unknown; error?: string }
  | { trapped: true }
  | { alive: true }
  | { asset: string }
  | { progress: { done: number; all: number } };

const HEARTBEAT_MS = 5000;
/** Each report of progress redraws the page. */
const PROGRESS_MS = 100;

const send = (message: FromWorker): void => postMessage(message);
const awaited = new Map<string, (bytes?: Uint8Array) => void>();

const labs = simulator(
  (asset) =>
    new Promise((resolve, reject) => {
      // The page has its own sentence for an error with no message.
      awaited.set(asset, (bytes) => (bytes ? resolve(bytes) : reject(new Error())));
      send({ asset });
    }),
);

setInterval(() => send({ alive: true }), HEARTBEAT_MS);

let progressSentAt = 0;

function onProgress(done: number, all: number): void {
  if (Date.now() - progressSentAt < PROGRESS_MS) return;
  progressSentAt = Date.now();
  send({ progress: { done, all } });
}

self.onmessage = async ({ data }: MessageEvent<ToWorker>): Promise<void> => {
  if ("asset" in data) return awaited.get(data.asset)?.(data.bytes);
  const { id, lang, method, args } = data;
  // A function cannot be posted, so the listener joins the options here.
  if (method === "markClass") args[2] = { ...(args[2] as ClassOptions), onProgress };
  try {
    const exercises = await library(labs, lang);
    send({ id, value: await Reflect.apply(exercises[method], exercises, args) });
  } catch (error) {
    if (isTrap(error)) return send({ trapped: true });
    // An asset that arrived garbled is reported like one that did not arrive.
    const isGarbled = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
    send({ id, error: isGarbled ? "" : (error as Error).message });
  }
};
