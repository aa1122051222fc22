// The first message is the engine's wasm; each later one is a request. An empty answer reports a failure.

import init, { Session } from "lockstep:engine";

const SLICE_MS = 10;

let session: Session | undefined;

self.onmessage = async ({ data }: MessageEvent<ArrayBuffer | Uint8Array>): Promise<void> => {
  try {
    if (data instanceof ArrayBuffer) {
      await init({ module_or_path: data });
      session = Session.open();
      postMessage(true);
    } else {
      postMessage(session?.handle(data, SLICE_MS));
    }
  } catch (error) {
    console.error(error);
    postMessage(undefined);
  }
};
