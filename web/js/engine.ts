// The page's end of the worker. A worker that throws or goes silent is dropped; the next request starts another.

import { SILENCE_MS, spawn } from "./spawn";

/** The wasm of the engine in use. It is kept, so that a restart needs no network. */
let engine: ArrayBuffer | undefined;
let running: Promise<Worker> | undefined;
/** Ends the worker of the latest exchange, and rejects that exchange if it is still open. */
let kill: (() => void) | undefined;

/** Swaps the worker, unless it already runs this engine. A route with no engine leaves the worker as it is. */
export function useEngine(wasm: ArrayBuffer | undefined): void {
  if (!wasm || wasm === engine) return;
  killEngine();
  engine = wasm;
  startWorker();
}

export async function askEngine(request: Uint8Array): Promise<unknown> {
  return exchange(await startWorker(), request);
}

export function killEngine(): void {
  kill?.();
}

function startWorker(): Promise<Worker> {
  if (!running) {
    const worker = spawn();
    running = exchange(worker, engine).then(() => worker);
    // Whoever asks this worker is told that it stopped. One that was swapped out has no one to tell.
    running.catch(() => {});
  }
  return running;
}

function exchange(worker: Worker, message: unknown): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const die = (): void => {
      clearTimeout(timer);
      worker.terminate();
      // An event that is already queued must not be taken for news of the next worker.
      worker.onerror = null;
      worker.onmessage = null;
      running = undefined;
      kill = undefined;
      reject(new Error("The engine stopped."));
    };
    const timer = setTimeout(die, SILENCE_MS);
    kill = die;
    worker.onerror = die;
    worker.onmessage = ({ data }: MessageEvent<unknown>): void => {
      clearTimeout(timer);
      if (data) resolve(data);
      else die();
    };
    worker.postMessage(message);
  });
}
