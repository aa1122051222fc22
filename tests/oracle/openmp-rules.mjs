// Renews the verdicts in conformance/data/openmp-rules/cases.txt. It needs gcc.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const folder = new URL("../conformance/data/openmp-rules/", import.meta.url);
const frame = readFileSync(new URL("frame.c", folder), "utf8");
const cases = new URL("cases.txt", folder);

function judged(line) {
  const code = line.slice(line.indexOf(" ") + 1);
  const input = frame.replace("CASE", () => code.replace(/`(.*?)`/g, "\n#pragma omp $1\n"));
  const { status } = spawnSync("gcc", ["-fopenmp", "-S", "-xc", "-o/dev/null", "-"], { input });
  return `${status === 0 ? "valid" : "wrong"} ${code}\n`;
}

writeFileSync(cases, readFileSync(cases, "utf8").trimEnd().split("\n").map(judged).join(""));
