// Runs labs on the calling thread, loading each engine when it is first needed, and again after a trap.

import type * as Engine from "lockstep:engine";
import freshEngine from "lockstep:fresh-engine";
import { text } from "./embed/values";
import { engineOf } from "./engines";
import { routeOf } from "./link";
import { isTrap } from "./traps";
import type * as api from "./types";

/** A long run gives the event loop a turn this often. */
const SLICE_MS = 25;
const MAX_STEPS = 1e9;

export interface Simulator {
  run: typeof api.run;
  link: typeof api.link;
  /** Loads an asset once. A failure is forgotten, so that the next call tries again. */
  load<T>(name: string, use: (bytes: Uint8Array) => T | Promise<T>): Promise<T>;
  /** Drops what was loaded from a folder of assets. */
  forget(folder: string): void;
}

interface Prepared {
  config: Engine.Config;
  catalog: Engine.Messages;
  crashMessage: string;
  /** False once any run has trapped in the engine that these belong to. */
  isAlive(): boolean;
}

const engineFor = (input: api.Config | string): string =>
  engineOf(typeof input === "string" ? routeOf(input) : text(input?.lab));

/** A config's keys with their values as text. A key with no value is left out. */
function pairsOf(config: object): string[][] {
  const given = Object.entries(config).filter(([, value]) => value != null);
  return given.map(([key, value]) => [key, text(value)]);
}

function crashed(message: string): api.Report {
  const place = { parameter: null, file: null, line: null, column: null };
  const diagnostics = [{ code: "crashed", severity: "error", message, ...place } as const];
  return { status: "fault", steps: 0, stdout: "", diagnostics, results: {} };
}

/** Frees an object after a trap. That may throw, but it keeps the garbage collector from throwing later. */
function abandon(object?: { free(): void }): void {
  try {
    object?.free();
  } catch {
    // Its memory goes with its engine.
  }
}

export function simulator(read: (asset: string) => Promise<Uint8Array>): Simulator {
  const loaded = new Map<string, Promise<unknown>>();

  function load<T>(name: string, use: (bytes: Uint8Array) => T | Promise<T>): Promise<T> {
    if (!loaded.has(name)) {
      const loading = read(name).then(use);
      loading.catch(() => loaded.delete(name));
      loaded.set(name, loading);
    }
    return loaded.get(name) as Promise<T>;
  }

  function forget(folder: string): void {
    for (const name of loaded.keys()) if (name.startsWith(`${folder}/`)) loaded.delete(name);
  }

  async function prepare(input: api.Config | string): Promise<Prepared> {
    const folder = engineFor(input);
    const wasm = `${folder}/engine.wasm`;
    const loading = load(wasm, async (bytes) => {
      const engine = freshEngine();
      await engine.default({ module_or_path: bytes });
      return engine;
    });
    const { Config, Messages } = await loading;
    const isAlive = (): boolean => loaded.get(wasm) === loading;
    if (!isAlive()) return prepare(input);
    const config = new Config(typeof input === "string" ? { link: input } : { pairs: pairsOf(input ?? {}) });
    const words = await load(`${folder}/${config.language()}.json`, (bytes) => {
      const templates = JSON.parse(new TextDecoder().decode(bytes));
      return { catalog: new Messages(templates), crashMessage: templates["api.crashed"] };
    });
    return isAlive() ? { config, isAlive, ...words } : prepare(input);
  }

  async function run(input: api.Config | string, options?: api.Options): Promise<api.Report> {
    const { config, catalog, crashMessage, isAlive } = await prepare(input);
    let job: Engine.Job | undefined;
    try {
      if (isAlive()) job = config.start(options?.maxSteps ?? MAX_STEPS);
      while (isAlive() && !job?.advance(SLICE_MS)) await new Promise((resume) => setTimeout(resume));
      if (job && isAlive()) {
        const panel = options?.working === true ? "working" : options?.working;
        const extra = panel && { working: job.working(panel, catalog).split("\n").slice(0, -1) };
        return { ...(job.finish(catalog) as api.Report), ...extra };
      }
    } catch (error) {
      if (!isTrap(error)) throw error;
      forget(engineFor(input));
      [job, catalog].forEach(abandon);
      return crashed(crashMessage);
    }
    // Another run took the engine down.
    return run(input, options);
  }

  async function link(input: api.Config | string): Promise<string> {
    const { config, catalog } = await prepare(input);
    try {
      return config.link(catalog);
    } catch (error) {
      if (isTrap(error)) forget(engineFor(input));
      throw error;
    }
  }

  return { load, forget, run, link };
}
