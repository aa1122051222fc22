// The live preview of the Embed dialog. It is inert, so it can take no edit and writes no draft, and it is given each new
// link by a message, which adds nothing to the history.

import type { Opening } from "./bridge";
import { changed } from "./code";
import type { Notice } from "./types";

export interface Preview {
  frame: HTMLIFrameElement;
  show(link: string): void;
}

/** `closed` is aborted when the dialog closes. */
export function preview(site: string, title: string, closed: AbortSignal): Preview {
  const frame = Object.assign(document.createElement("iframe"), { title, inert: true, tabIndex: -1 });
  let isListening = false;
  let wanted = "";

  function post(): void {
    const message: Opening = { lockstepLink: wanted };
    frame.contentWindow?.postMessage(message, "*");
  }

  function hear({ source, data }: MessageEvent<Notice | null>): void {
    if (source !== frame.contentWindow) return;
    if (data?.lockstep === "height") frame.style.height = `${Number(data.value)}px`;
    if (data?.lockstep !== "listening") return;
    isListening = true;
    if (!frame.src.endsWith(wanted)) post();
  }
  addEventListener("message", hear, { signal: closed });

  function show(link: string): void {
    wanted = changed(link, [], ["fit=1"]);
    if (isListening) post();
    else frame.src ||= site + wanted;
  }
  return { frame, show };
}
