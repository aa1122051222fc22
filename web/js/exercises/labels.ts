// Puts the path of a lab's result into words, for a lecturer who chooses what a question asks for.
//
// Each part of a path has its own message, so `beside.limits.warps` takes three. The most particular key wins:
// `<lab>.<parent>.<part>`, then `<lab>.<part>`, then `<part>`, each under `exercises.result`. A key that ends in
// `.item` words one item of a list, and one that ends in `.named` words a part whose name comes from the program.

type Templates = Record<string, string>;

const PREFIX = "exercises.result.";

const isIndex = (part: string | undefined): boolean => /^\d+$/.test(part ?? "");

/** The program's own names may hold `$`, which a replacement string would read as a pattern. */
function fill(template: string, values: Record<string, string | number>): string {
  return template.replace(/\{(\w+)\}/g, (_, name: string) => `${values[name]}`);
}

/** `undefined` if the catalog lacks a part. People count items from 1, and paths from 0. */
export function resultLabel(templates: Templates, lab: string, path: string): string | undefined {
  const parts = path.split(".");
  const labels: string[] = [];
  let parent = "";
  const templateOf = (name: string): string | undefined =>
    templates[`${PREFIX}${lab}.${parent}.${name}`] ??
    templates[`${PREFIX}${lab}.${name}`] ??
    templates[PREFIX + name];

  for (let part = parts.shift(); part !== undefined; part = parts.shift()) {
    const item = isIndex(parts[0]) && templateOf(`${part}.item`);
    const named = templateOf(`${part}.named`);
    let label: string | undefined;
    if (item) label = fill(item, { number: Number(parts.shift()) + 1 });
    else if (named) label = fill(named, { name: parts.shift() ?? "" });
    else if (isIndex(part))
      label = fill(templates["exercises.author.item"] ?? "", { number: Number(part) + 1 });
    else label = templateOf(part);
    if (!label) return undefined;
    labels.push(label);
    parent = part;
  }
  return labels.join(" › ");
}
