// The page's end of the worker. A worker that is stopped, traps or goes silent is replaced by the
// next call.

import { fetchAsset } from "../assets";
import { SILENCE_MS, spawn } from "../spawn";
import { Failure } from "./failure";
import type { Library } from "./library";
import type { FromWorker, Method, ToWorker } from "./worker";

interface Call {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** The calls that the worker has yet to answer, by their ids. */
const calls = new Map<number, Call>();
let worker: Worker | undefined;
let silenceTimer: number | undefined;
let lastId = 0;

export const listeners: { progress?: (done: number, all: number) => void } = {};

/** Sends the worker an asset, or no bytes if it cannot be had. */
async function supply(to: Worker, asset: string): Promise<void> {
  const bytes = await fetchAsset(asset)
    .then(async (response) => new Uint8Array(await response.arrayBuffer()))
    .catch(() => undefined);
  to.postMessage({ asset, bytes } satisfies ToWorker);
}

function discardWorker(reason: "stopped" | "died"): void {
  worker?.terminate();
  worker = undefined;
  listeners.progress = undefined;
  for (const call of calls.values()) call.reject(new Failure(reason));
  calls.clear();
  watchSilence();
}

export const endWorker = (): void => discardWorker("stopped");

/** An idle worker is kept, because the next one would have to load the marker again. */
export function abandonCalls(): void {
  if (calls.size > 0) endWorker();
}

function watchSilence(): void {
  clearTimeout(silenceTimer);
  if (calls.size > 0) silenceTimer = window.setTimeout(discardWorker, SILENCE_MS, "died");
}

function settle(id: number, value: unknown, error?: string): void {
  const call = calls.get(id);
  calls.delete(id);
  if (error === undefined) call?.resolve(value);
  else call?.reject(error ? new Error(error) : new Failure("offline"));
}

function startWorker(): Worker {
  const started = spawn();
  started.onerror = (): void => discardWorker("died");
  started.onmessage = ({ data }: MessageEvent<FromWorker>): void => {
    if (worker !== started) return;
    if ("asset" in data) void supply(started, data.asset);
    else if ("progress" in data) listeners.progress?.(data.progress.done, data.progress.all);
    else if ("trapped" in data) discardWorker("died");
    else if ("id" in data) settle(data.id, data.value, data.error);
    watchSilence();
  };
  return started;
}

/** Calls a method of the library in the worker, in the page's language. */
export function ask<M extends Method>(
  method: M,
  ...args: Parameters<Library[M]>
): Promise<Awaited<ReturnType<Library[M]>>> {
  worker ??= startWorker();
  const id = ++lastId;
  worker.postMessage({ id, lang: document.documentElement.lang, method, args } satisfies ToWorker);
  return new Promise((resolve, reject) => {
    calls.set(id, { resolve, reject });
    if (calls.size === 1) watchSilence();
  });
}
