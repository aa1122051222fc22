// The frame's end of <lockstep-lab>: it obeys its parent, and no other window.

import { loadScript } from "../assets";
import { keyOf, piecesOf, routeOf } from "../link";
import type * as Api from "../types";
import type { Port } from "./port";
import type { Call, Controls, Notice, State } from "./types";
import { text } from "./values";

/** Any page may embed a lab, and a sandboxed one has no origin to name. */
export const tell = (notice: Notice): void => parent.postMessage(notice, "*");

/** All that a link says but for the step. */
function settingsOf(link: string): string {
  return [
    routeOf(link),
    ...piecesOf(link).filter((piece) => !["step", "statement"].includes(keyOf(piece))),
  ].join("&");
}

function whole(name: string, count: unknown): number {
  if (typeof count === "number" && Math.trunc(count) === count) return count;
  throw new TypeError(`${name}() takes a whole number, not ${JSON.stringify(count)}.`);
}

/** The element's own message, when its attributes have changed. It does not wait for a run to end either. */
export interface Opening {
  lockstepLink: string;
}

/** The page hears of the link at once, so a call that comes next finds the new lab. */
function follow(link: string): void {
  const address = new URL(link, location.href);
  try {
    history.replaceState(null, "", address);
    dispatchEvent(new Event("hashchange"));
  } catch {
    // The browser has had too many changes of address just now.
    location.replace(address);
  }
}

/** `drawn` is called after each drawing, with true if only the step has changed. */
export function connect(port: Port, drawn: (stepped: boolean) => void): void {
  /** The last state that the lab settled in. */
  let shown: State | undefined;
  let settle: (state: State) => void;
  const nextState = (): Promise<State> =>
    new Promise((resolve) => {
      settle = resolve;
    });
  /** Resolves to the state once the lab has answered everything that was asked of it. */
  let current = nextState();
  let busy = true;

  function unsettle(): void {
    if (!busy) current = nextState();
    busy = true;
  }

  port.observe = (state, settled) => {
    if (!settled) return unsettle();
    const before = shown;
    shown = state;
    busy = false;
    settle(state);
    current = Promise.resolve(state);
    const changed = !before || settingsOf(before.link) !== settingsOf(state.link);
    drawn(!changed && state.step !== before.step);
    if (changed) tell({ lockstep: before ? "change" : "ready", value: state });
    if (before && state.step !== before.step) tell({ lockstep: "step", value: state });
  };

  function command(name: "edit" | "play" | "reveal"): Promise<State> {
    unsettle();
    const answer = current;
    dispatchEvent(new Event(`lockstep:${name}`));
    return answer;
  }

  async function setPlaying(wanted: boolean): Promise<State> {
    const state = await current;
    return state.playing === wanted ? state : command("play");
  }

  const controls: Controls = {
    set(parameters) {
      if (typeof parameters !== "object" || !parameters) throw new TypeError("set() takes an object.");
      // An example resets the other parameters, so it goes first.
      const pairs = Object.entries({ example: null, ...parameters }).filter(([, value]) => value != null);
      port.edits.push(...pairs.flatMap(([key, value]) => [key.toLowerCase(), text(value)]));
      return pairs.length ? command("edit") : current;
    },
    async seek(step) {
      return controls.set({ step: Math.max(0, Math.min(whole("seek", step), (await current).steps)) });
    },
    step: async (by = 1) => controls.seek((await current).step + whole("step", by)),
    play: () => setPlaying(true),
    pause: () => setPlaying(false),
    reveal: () => command("reveal"),
    state: () => current,
    report: async () => (await loadScript<typeof Api>("api.js")).run((await current).link),
    results: async () => (await controls.report()).results,
  };

  async function obey({ lockstep: name, id, value }: Call): Promise<void> {
    try {
      if (!Object.hasOwn(controls, name)) throw new TypeError(`A lab has no call named ${name}.`);
      await current;
      tell({ lockstep: "answer", id, value: await controls[name](value as never) });
    } catch (error) {
      tell({ lockstep: "error", id, value: (error as Error).message });
    }
  }

  function open({ lockstepLink }: Opening): void {
    unsettle();
    // With nothing shown, the next drawing is announced as `ready`.
    shown = undefined;
    follow(String(lockstepLink).replace(/^#?/, "#"));
  }

  let queue = Promise.resolve();
  addEventListener("message", ({ source, data }: MessageEvent<Call | Opening | null>) => {
    if (source !== parent || !data) return;
    if ("lockstepLink" in Object(data)) open(data as Opening);
    else if ((data as Call).lockstep) queue = queue.then(() => obey(data as Call));
  });
  tell({ lockstep: "listening" });
}
