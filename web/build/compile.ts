// Trunk's first hook.

import { compile } from "./wasm";

compile("release");
