import { toBase64 } from "../bytes";

const isList = (value: unknown): value is unknown[] => ArrayBuffer.isView(value) || Array.isArray(value);

/** Writes a binary file as `{ base64 }`. The holder is asked for the value, since Node's `Buffer` has a `toJSON` of its own. */
function withBytes(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const given = this[key];
  if (!ArrayBuffer.isView(given)) return value;
  const bytes = new Uint8Array(given.buffer, given.byteOffset, given.byteLength);
  return { base64: toBase64(bytes) };
}

/** A parameter's value as a link holds it. Nested arrays are rows. A list reads the semicolons between them as spaces. */
export function text(value: unknown): string {
  if (isList(value)) return Array.from(value, text).join(isList(value[0]) ? "; " : " ");
  return typeof value === "object" ? JSON.stringify(value, withBytes) : String(value);
}
