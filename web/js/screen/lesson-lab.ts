// The lab in a lesson's frame: what it is told, and what it answers.

import type { Opening } from "../embed/bridge";
import type { Restyling } from "../embed/in-lesson";
import type { Call, Notice, State } from "../embed/types";
import { isProjected } from "./viewport";

export const frame = (): HTMLIFrameElement | null => document.querySelector(".learn-lesson iframe");
export const isFromLab = ({ source }: MessageEvent): boolean => !!source && source === frame()?.contentWindow;

let isListening = false;
/** The reader has changed a setting since the lab was last opened. */
let isEdited = false;
/** Each call that has not been answered, in order. */
let waiting: { call: Call; resolve(state: State | undefined): void }[] = [];

function post(message: Call | Opening | Restyling): void {
  frame()?.contentWindow?.postMessage(message, "*");
}

/** Opens the frame of a lesson that has just been drawn. */
export function start(address: string): void {
  isListening = false;
  for (const { resolve } of waiting) resolve(undefined);
  waiting = [];
  frame()?.setAttribute("src", address);
}

/** Neither way adds an entry to the history, as setting `src` again would. */
export function open(address: string): void {
  isEdited = false;
  if (isListening) post({ lockstepLink: new URL(address).hash });
  else frame()?.contentWindow?.location.replace(address);
}

export const hasEdits = (): boolean => isEdited;

/** Resolves to the lab's state after the call, unless the lesson has been left. */
export function ask(name: "state" | "seek" | "reveal", value?: number): Promise<State | undefined> {
  return new Promise((resolve) => {
    const call = { lockstep: name, value };
    waiting.push({ call, resolve });
    if (isListening) post(call);
  });
}

/** The lab gets a new look by a message, since a new address would undo the reader's edits. */
function restyle(isNewStop: boolean): void {
  const { dataset, lang } = document.documentElement;
  post({ lockstepTheme: dataset.theme, language: lang, projector: isProjected(), isNewStop });
}

new MutationObserver(() => restyle(false)).observe(document.documentElement, {
  attributeFilter: ["data-theme", "lang", "data-projector"],
});

addEventListener("message", (event: MessageEvent<Notice | null>) => {
  if (!isFromLab(event)) return;
  switch (event.data?.lockstep) {
    case "listening":
      isListening = true;
      for (const { call } of waiting) post(call);
      break;
    case "ready":
      isEdited = false;
      restyle(true);
      break;
    case "change":
      isEdited = true;
      break;
    case "answer":
      waiting.shift()?.resolve(event.data.value as State);
      break;
    case "error":
      waiting.shift()?.resolve(undefined);
  }
});
