// Makes worksheets for the page, and asks the worker about them.

import type { Exercise, Mark, OwnQuestion, Worksheet } from "../types";
import type { Askable, Filled, Item, Papers } from "./library";
import { ask } from "./remote";

export function newSheet(title: string, questions: Item[]): Filled {
  return { title, questions, seed: "", answers: [] };
}

export function withWork(sheet: Filled, seed: string, answers: string[]): Filled {
  return { ...sheet, seed, answers };
}

export function ownQuestion(link: string, result: string, text: string, tolerance: string): OwnQuestion {
  return { link, result, text, tolerance: tolerance ? Number(tolerance) : null };
}

export const entries = (): Promise<Exercise[]> => ask("entries");
export const askable = (link: string): Promise<Askable> => ask("askable", link);
export const readSheet = (link: string): Promise<Filled> => ask("read", link);
export const linkTo = (sheet: Filled): Promise<string> => ask("link", sheet);
export const worksheet = (sheet: Filled): Promise<Worksheet> => ask("worksheet", sheet);
export const seedOf = (typed: string): Promise<string> => ask("seed", typed);

export function mark(sheet: Filled, question: number, answer: string): Promise<Mark> {
  return ask("markQuestion", sheet, question, answer, { working: false });
}

export function solve(sheet: Filled, question: number): Promise<Mark> {
  return ask("markQuestion", sheet, question, "", { working: true });
}

export function papers(
  sheet: Filled,
  roster: string,
  solved: boolean,
  start: number,
  end: number,
): Promise<Papers> {
  return ask("papers", sheet, roster, { solved, start, end });
}
