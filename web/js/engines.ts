// Which engine runs which lab. The build takes this from the table of labs.

/** The smallest engine. It also answers for a lab that does not exist, to say so. */
export const STARTER = "starter";

export function engineOf(lab: string): string {
  const name = lab.trim().toLowerCase();
  return Object.hasOwn(ENGINE_OF_LAB, name) ? (ENGINE_OF_LAB[name] as string) : STARTER;
}

/** WebAssembly SIMD came to browsers later than the rest. */
export const needsSimd = (engine: string): boolean => engine === "lanes" || engine === "compare";

/** Pages that are no lab. Each is a folder of assets, whose page.js exports a `Companion`. */
export const COMPANIONS = ["learn", "exercises"];

export interface Companion {
  /** Fills `root`, and follows the address for as long as that names this page. */
  start(root: Element): Promise<void>;
}

/** The lab that a link names, with or without the site's address. Empty for the home page. */
export function labOf(link: string): string {
  return link.slice(link.indexOf("#") + 1).replace(/\?.*|\//gs, "");
}
