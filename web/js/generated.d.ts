// What the build supplies: wasm-bindgen's modules, and a few constants.

/** The folder, beside index.html, that holds this release's assets. */
declare const ASSETS: string;
/** The name of each lab's engine, from the table of labs. */
declare const ENGINE_OF_LAB: Record<string, string>;
/** For the start-up script: the length in bytes of each asset that a route may wait for, by its path. */
declare const PART_SIZES: Record<string, number>;
/** For the service worker: a name for the whole release, and the paths in its folder of assets. */
declare const RELEASE: string;
declare const ASSET_PATHS: string[];
/** For page.js: the styles that index.html does not need. */
declare const STYLES: string;
/** For the scripts that search: what they can find. */
declare const SEARCH_INDEX: import("./search/index").Index;
/** The bundled source of worker.ts. */
declare const WORKER_SOURCE: string;
/** For embed/module.ts: the markup of the page that it opens in a frame. */
declare const GUEST_PAGE: string;

/** The assets that the script being bundled may read, each packed in a module. */
declare module "lockstep:modules" {
  export interface PackedAsset {
    /** The asset, deflated and in base64. */
    default: string;
  }
  /** The path from the script to the modules. */
  export const folder: string;
  /** By each asset's path. */
  export const importers: Record<string, () => Promise<PackedAsset>>;
}

declare module "lockstep:page" {
  export default function init(options: { module_or_path: ArrayBuffer | Uint8Array }): Promise<unknown>;
  export function prerender(root: Element, templates: unknown): void;
  export function start(root: Element, folder: string, language: string, templates: unknown): void;
}

declare module "lockstep:files" {
  export default function init(options: { module_or_path: Promise<Response> }): Promise<unknown>;
  export function decode(bytes: Uint8Array): string;
  export function cells(bytes: Uint8Array): string | undefined;
  export class Archive {
    static open(bytes: Uint8Array): Archive | undefined;
    names(): string[];
    size(index: number): number | undefined;
    read(index: number): Uint8Array | undefined;
    free(): void;
  }
}

/** Each call makes wasm-bindgen's module afresh. */
declare module "lockstep:marker" {
  export default function fresh(): {
    default(options: { module_or_path: Uint8Array }): Promise<unknown>;
    Marker: typeof Marker;
  };
  export class Paper {
    runs(index: number, answer: string): string[];
    working(index: number): string[];
    free(): void;
  }
  export class Marker {
    constructor(templates: unknown);
    entries(): unknown;
    read(link: string): unknown;
    link(sheet: unknown): string;
    pose(sheet: unknown): unknown;
    paper(sheet: unknown): Paper;
    mark(paper: Paper, index: number, answer: string, reports: unknown[]): unknown;
    askable(report: unknown): unknown;
    class(sheet: unknown, rows: string, seed: string | undefined, choice: unknown): unknown;
    nobody(number: number): string;
    seed(typed: string): string;
    csv(sheet: unknown, students: unknown[]): string;
  }
}

/** Each call makes the glue for one more instance of an engine. */
declare module "lockstep:fresh-engine" {
  export default function fresh(): typeof import("lockstep:engine");
}

/** The glue, which is the same for every engine. */
declare module "lockstep:engine" {
  export default function init(options: { module_or_path: ArrayBuffer | Uint8Array }): Promise<unknown>;
  export class Session {
    static open(): Session;
    handle(request: Uint8Array, milliseconds: number): Uint8Array | undefined;
  }
  export class Messages {
    constructor(templates: unknown);
    free(): void;
  }
  export class Config {
    constructor(input: { link: string } | { pairs: string[][] });
    language(): string;
    link(messages: Messages): string;
    start(maxSteps: number): Job;
  }
  export class Job {
    advance(milliseconds: number): boolean;
    working(panel: string, messages: Messages): string;
    finish(messages: Messages): unknown;
    free(): void;
  }
}
