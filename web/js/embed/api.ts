// api.js: what a lab in a frame loads to answer `report()`. It runs the engine that the page has already fetched.

import { fetchAsset } from "../assets";
import { withFileBytes } from "../bytes";
import { simulator } from "../simulator";
import type * as api from "../types";

async function read(asset: string): Promise<Uint8Array> {
  const response = await fetchAsset(asset);
  return new Uint8Array(await response.arrayBuffer());
}

const labs = simulator(read);

export const run: typeof api.run = (config) => labs.run(config).then(withFileBytes);
