// Copies of the site's files for hosts that send `name.br` or `name.gz` when a browser asks for `name`.

import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import type { Assets } from "./bundle";

/** A smaller file fits in one packet as it is. */
const SMALLEST_BYTES = 1000;
/** Quality 11 takes over twice as long, and saves about 3% more. */
const BROTLI_QUALITY = 10;
/** These hold compressed data in base64. Any quality wins back what base64 added, and none does more. */
const PACKED = /^(modules-|lockstep\.html$)/;
const PACKED_QUALITY = 2;

export async function compressedCopies(files: Assets): Promise<Assets> {
  const copies: Assets = new Map();
  async function compress(path: string, content: string | Buffer): Promise<void> {
    const quality = PACKED.test(path) ? PACKED_QUALITY : BROTLI_QUALITY;
    const params = { [constants.BROTLI_PARAM_QUALITY]: quality };
    copies.set(`${path}.br`, await promisify(brotliCompress)(content, { params }));
    copies.set(`${path}.gz`, await promisify(gzip)(content, { level: 9 }));
  }
  const served = [...files].filter(
    ([path, content]) => /\.(css|html|js|json|wasm)$/.test(path) && content.length >= SMALLEST_BYTES,
  );
  await Promise.all(served.map(([path, content]) => compress(path, content)));
  return copies;
}
