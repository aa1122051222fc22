// framed.js: what a lab needs only in a frame.

import { becomeShowcase } from "../showcase/inside";
import { connect } from "./bridge";
import { fitFrame } from "./fit";
import { obeyLesson } from "./in-lesson";
import type { Port } from "./port";

export function start(port: Port): void {
  becomeShowcase();
  connect(port, fitFrame());
  obeyLesson();
}
