// The <lockstep-lab> element. script.ts and module.ts define it, each with a site of its own.

import { keyOf, piecesOf, routeOf } from "../link";
import type { Report, Value } from "../types";
import type { Opening } from "./bridge";
import { lendStorage, type StorageReply, type StorageRequest } from "./lending";
import type { Call, Controls, Notice, State } from "./types";

/** These attributes become the parameters of the same names. */
const VIEW = ["panels", "fields", "hide", "tab", "lang", "theme", "projector"];
const NEAR_SIGHT = "200px";
/** A frame that is silent for this long holds something other than a lab. */
const PATIENCE_MS = 120_000;
const STYLE = `
  :host { display: block; height: var(--lockstep-height, 640px) }
  :host([hidden]) { display: none }
  iframe { display: block; width: 100%; height: 100%; border: 0; border-radius: inherit }`;

/** Gives the page that a frame opens if its element has no `site`. */
let defaultSite: () => string;

interface Pending {
  call: Call;
  resolve(value: never): void;
  reject(error: Error): void;
}

/** Node has no elements, but a site generator must be able to import this there. */
const Base = globalThis.HTMLElement ?? Object;

class LockstepLab extends Base implements Controls {
  static observedAttributes = ["link", "site", "sandbox", ...VIEW];

  readonly #shadow = this.attachShadow({ mode: "open" });
  readonly #size = document.createElement("style");
  readonly #sight = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#load(),
    { rootMargin: NEAR_SIGHT },
  );
  readonly #pending = new Map<Call["id"], Pending>();
  #calls = 0;
  #frame: HTMLIFrameElement | undefined;
  #listening = false;
  #silence: number | undefined;
  /** What the reader has made of the `link` attribute. A new frame goes on from there. */
  #link: string | undefined;

  constructor() {
    super();
    this.#shadow.append(Object.assign(document.createElement("style"), { textContent: STYLE }), this.#size);
  }

  connectedCallback(): void {
    addEventListener("message", this.#hear);
    if (this.#pending.size) this.#load();
    else this.#sight.observe(this);
  }

  disconnectedCallback(): void {
    removeEventListener("message", this.#hear);
    this.#sight.disconnect();
    this.#unload();
    this.#rejectAll("The lab was taken off the page.");
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (name === "link") this.#link = undefined;
    if (!this.#frame || (before === after && name !== "link")) return;
    if (this.#listening && name !== "site" && name !== "sandbox") {
      this.#post({ lockstepLink: this.#linkWithView() });
      return;
    }
    // A new frame, unlike a new address, adds nothing to the page's history.
    this.#unload();
    this.#load();
  }

  set = (parameters: Record<string, Value>): Promise<State> => this.#ask("set", parameters);
  step = (by?: number): Promise<State> => this.#ask("step", by);
  seek = (step: number): Promise<State> => this.#ask("seek", step);
  play = (): Promise<State> => this.#ask("play");
  pause = (): Promise<State> => this.#ask("pause");
  reveal = (): Promise<State> => this.#ask("reveal");
  state = (): Promise<State> => this.#ask("state");
  report = (): Promise<Report> => this.#ask("report");
  results = (): Promise<Report["results"]> => this.#ask("results");

  /** The link to open, with the parameters that the attributes give in place of its own. */
  #linkWithView(): string {
    const link = this.#link ?? this.getAttribute("link") ?? "";
    const view = new URLSearchParams({ embed: "1", fit: "1" });
    for (const key of VIEW) {
      const value = this.getAttribute(key);
      if (value !== null) view.set(key, key === "projector" ? value || "1" : value);
    }
    // The other pieces pass untouched, so that the lab can still tell if one was cut off.
    const kept = piecesOf(link).filter((piece) => !view.has(keyOf(piece)));
    return `#/${routeOf(link)}?${[...kept, view].join("&")}`;
  }

  #address(): string {
    const site = this.getAttribute("site") ?? defaultSite();
    return site.replace(/#.*/s, "") + this.#linkWithView();
  }

  #load(): void {
    if (this.#frame || !this.isConnected) return;
    this.#sight.disconnect();
    const frame = document.createElement("iframe");
    const sandbox = this.getAttribute("sandbox");
    if (sandbox !== null) frame.setAttribute("sandbox", `allow-scripts ${sandbox}`);
    Object.assign(frame, { title: this.title || "Lockstep", src: this.#address() });
    this.#frame = this.#shadow.appendChild(frame);
    this.#awaitFrame();
  }

  #unload(): void {
    this.#frame?.remove();
    this.#frame = undefined;
    this.#listening = false;
    this.#stopWaiting();
  }

  #awaitFrame(): void {
    this.#silence ??= window.setTimeout(() => {
      this.#stopWaiting();
      this.#rejectAll(`No lab answered at ${this.#frame?.src}`);
    }, PATIENCE_MS);
  }

  #stopWaiting(): void {
    clearTimeout(this.#silence);
    this.#silence = undefined;
  }

  #rejectAll(reason: string): void {
    for (const { reject } of this.#pending.values()) reject(new Error(reason));
    this.#pending.clear();
  }

  #ask<Answer>(name: keyof Controls, value?: unknown): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const call = structuredClone({ lockstep: name, id: ++this.#calls, value });
      this.#pending.set(call.id, { call, resolve, reject });
      this.#load();
      if (this.#listening) this.#post(call);
      else this.#awaitFrame();
    });
  }

  /** A sandboxed frame has no origin to name. */
  #post(message: Call | Opening | StorageReply): void {
    this.#frame?.contentWindow?.postMessage(message, "*");
  }

  readonly #hear = ({ source, data }: MessageEvent<Notice | StorageRequest | null>): void => {
    if (!source || source !== this.#frame?.contentWindow || typeof data !== "object" || !data) return;
    if ("lockstepStorage" in data) {
      const reply = lendStorage(data);
      if (reply) this.#post(reply);
      return;
    }
    switch (data.lockstep) {
      case "listening":
        this.#listening = true;
        this.#stopWaiting();
        for (const { call } of this.#pending.values()) this.#post(call);
        break;
      case "height":
        this.#size.textContent = `:host { --lockstep-height: ${Number(data.value)}px }`;
        break;
      case "answer":
      case "error": {
        const pending = this.#pending.get(data.id);
        this.#pending.delete(data.id);
        if (data.lockstep === "error") pending?.reject(new Error(data.value));
        else pending?.resolve(data.value as never);
        break;
      }
      case "ready":
      case "change":
      case "step":
        this.#remember(data.value);
        this.dispatchEvent(new CustomEvent(data.lockstep, { detail: data.value, bubbles: true }));
    }
  };

  /** Notes the reader's state. How it is shown is still for the attributes to say. */
  #remember({ link, valid }: State): void {
    if (!valid) return;
    const isView = (piece: string): boolean => VIEW.includes(keyOf(piece));
    const state = piecesOf(link).filter((piece) => !isView(piece));
    const view = piecesOf(this.getAttribute("link") ?? "").filter(isView);
    this.#link = `#/${routeOf(link)}?${[...state, ...view].join("&")}`;
  }
}

export function defineElement(site: () => string): void {
  defaultSite = site;
  if (!customElements.get("lockstep-lab")) customElements.define("lockstep-lab", LockstepLab);
}
