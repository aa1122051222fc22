// The format of lockstep.html, which the build writes and the page reads.

/** Holds the link that the file opens on, if its address has none. */
export const START = "lockstep:start";

/** A part is a script of this type: gzipped, in base64, with its path in `data-path`. */
export const PART = "application/gzip";

declare global {
  /** Set by lockstep.html: its own text, without what the page has since drawn. */
  var lockstepSource: (() => string) | undefined;
}
