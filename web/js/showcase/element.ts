// showcase.js: brings the picture at the top of the home page to life. The still picture is a link to the routing
// lab, and that same lab then runs over it, in a frame of this page. inside.ts is the frame's end.

import type { Restyling } from "../embed/in-lesson";
import type { Call } from "../embed/types";
import { SHOWCASE } from "./name";

const LINK = "#/routing?beside=none&step=0&embed=1&panels=network&fields=&hide=heading,narration,controls";

const root = document.documentElement;

class Showcase extends HTMLElement {
  private frame: HTMLIFrameElement | undefined;
  /** The lab is fetched, and its word sets off, only once there is someone to see it. */
  private readonly sight = new IntersectionObserver((entries) => {
    if (entries.some(({ isIntersecting }) => isIntersecting)) this.start();
  });
  private readonly theme = new MutationObserver(() => this.restyle());

  connectedCallback(): void {
    this.sight.observe(this);
    this.theme.observe(root, { attributeFilter: ["data-theme"] });
    addEventListener("message", this.hear);
  }

  disconnectedCallback(): void {
    this.sight.disconnect();
    this.theme.disconnect();
    removeEventListener("message", this.hear);
    this.frame?.remove();
    this.frame = undefined;
    this.classList.remove("alive");
  }

  private start(): void {
    this.sight.disconnect();
    const site = location.href.replace(/#.*/s, "");
    // A frame that has its address before it is on the page adds nothing to the history.
    this.frame ??= Object.assign(document.createElement("iframe"), {
      name: SHOWCASE,
      title: this.querySelector("p")?.textContent,
      src: `${site}${LINK}&lang=${root.lang}&theme=${root.dataset.theme}`,
    });
    this.prepend(this.frame);
  }

  private tell(message: Restyling | Call): void {
    this.frame?.contentWindow?.postMessage(message, "*");
  }

  private restyle(): void {
    this.tell({ lockstepTheme: root.dataset.theme, language: root.lang, projector: false, isNewStop: false });
  }

  /** The frame stays unseen until it has drawn, so a lab that cannot be fetched leaves the still picture. */
  private readonly hear = ({ source, data }: MessageEvent): void => {
    if (source !== this.frame?.contentWindow || data?.lockstep !== "ready") return;
    this.restyle();
    this.classList.add("alive");
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.tell({ lockstep: "play", id: 0 });
  };
}

customElements.define("lockstep-showcase", Showcase);
