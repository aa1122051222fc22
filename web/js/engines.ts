// Which engine runs which lab. The build takes this from the table of labs.

/** The smallest engine. It also answers for a lab that does not exist, to say so. */
export const STARTER = "starter";

export function engineOf(lab: string): string {
  const name = lab.trim().toLowerCase();
  return Object.hasOwn(ENGINE_OF_LAB, name) ? (ENGINE_OF_LAB[name] as string) : STARTER;
}

/** WebAssembly SIMD came to browsers later than the rest. */
export const needsSimd = (engine: string): boolean => engine === "lanes" || engine === "compare";
