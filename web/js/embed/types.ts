// The public types of <lockstep-lab>. They are published as embed.d.ts.

import type { Report, Value } from "../types";

/** What a lab shows. */
export interface State {
  /** The link to it, from its `#` on. */
  link: string;
  step: number;
  steps: number;
  playing: boolean;
  /** False while the lab shows an error in place of a run. */
  valid: boolean;
}

/** Calls are carried out in order, and each resolves once the lab has drawn. */
export interface Controls {
  /** Changes parameters, as the form does. */
  set(parameters: Record<string, Value>): Promise<State>;
  /** Moves by this many steps, backwards if it is negative. The default is 1. */
  step(by?: number): Promise<State>;
  /** Goes to this step. `Infinity` is the last. */
  seek(step: number): Promise<State>;
  play(): Promise<State>;
  pause(): Promise<State>;
  /** Shows the answer, if `hide="answer"` has hidden it. */
  reveal(): Promise<State>;
  state(): Promise<State>;
  /** What `run` of lockstep.js gives for the current parameters. */
  report(): Promise<Report>;
  /** The `results` of that report. */
  results(): Promise<Report["results"]>;
}

export interface Events {
  /** The lab has drawn for the first time. */
  ready: CustomEvent<State>;
  /** A parameter has changed, whoever changed it. */
  change: CustomEvent<State>;
  /** Another step is shown. */
  step: CustomEvent<State>;
}

export interface LockstepLab extends Controls, HTMLElement {
  addEventListener<Name extends keyof Events>(
    name: Name,
    listener: (event: Events[Name]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...parameters: Parameters<HTMLElement["addEventListener"]>): void;
}

/** What a page posts to a lab's frame. The answer has the same `id`. */
export interface Call {
  lockstep: keyof Controls;
  id?: number | string;
  value?: unknown;
}

/** What a lab's frame posts to its parent. */
export type Notice =
  | { lockstep: keyof Events; value: State }
  | { lockstep: "height"; value: number }
  | { lockstep: "answer"; id: Call["id"]; value: unknown }
  | { lockstep: "error"; id: Call["id"]; value: string }
  /** The frame takes calls from now on. */
  | { lockstep: "listening" };

declare global {
  interface HTMLElementTagNameMap {
    "lockstep-lab": LockstepLab;
  }
}
