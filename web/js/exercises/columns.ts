// Reads and marks a class's rows with the columns that the lecturer has chosen. Each worksheet
// stores a choice for each set of headings.

import type { ClassMarks, ColumnChoice } from "../types";
import type { Filled, Reading } from "./library";
import { ask, listeners } from "./remote";
import { fingerprint, recallObject, store } from "./store";
import { sheetKey } from "./texts";

const LONGEST_TITLE = 48;

/** Columns count from 1. */
interface Chosen {
  student?: number;
  answers: (number | null)[];
}

/** How the rows were understood. Where a method takes no `question`, it means the students' numbers. */
class Columns {
  readonly rows: number;
  readonly links: number;
  readonly doubt: string | null;
  readonly titles: string[];
  private readonly key: string;
  private readonly chosen: Chosen;

  constructor(
    private readonly sheet: Filled,
    private readonly reading: Reading,
  ) {
    const { headings } = reading.columns;
    this.rows = reading.rows;
    this.links = reading.links;
    this.doubt = reading.doubt;
    this.titles = headings.map((heading, index) => {
      const title = heading || this.firstCells(index + 1).find(Boolean) || "";
      return title.slice(0, LONGEST_TITLE);
    });
    this.key = `exercises.${sheetKey("columns", sheet)}.${fingerprint(headings)}`;
    this.chosen = recallObject<Chosen>(this.key) ?? { answers: [] };
  }

  firstCells(column: number): string[] {
    return this.reading.examples[column - 1] ?? [];
  }

  columnOf(question?: number): number | null {
    const found = this.reading.columns;
    if (question === undefined) return this.chosen.student ?? found.student;
    return this.chosen.answers[question] ?? found.answers[question] ?? null;
  }

  choose(question: number | undefined, column: number): void {
    if (question === undefined) {
      this.chosen.student = column;
    } else {
      // The other questions keep the columns that they are shown with.
      this.chosen.answers = this.sheet.questions.map((_, other) => this.columnOf(other));
      this.chosen.answers[question] = column;
    }
    store(this.key, JSON.stringify(this.chosen));
  }

  /** The answers count only once every question has a column. */
  get choice(): ColumnChoice {
    const answers = this.chosen.answers.filter((column) => column !== null);
    const isWhole = answers.length === this.sheet.questions.length;
    return { student: this.chosen.student, answers: isWhole ? answers : undefined };
  }
}

export async function readColumns(sheet: Filled, rows: string, seed?: string): Promise<Columns> {
  // The first reading finds the headings, under which the choice is stored.
  const found = new Columns(sheet, await ask("columns", sheet, rows, { seed }));
  const { choice } = found;
  if (!choice.student && !choice.answers) return found;
  return new Columns(sheet, await ask("columns", sheet, rows, { seed, columns: choice }));
}

export function markClass(
  sheet: Filled,
  rows: string,
  seed: string | undefined,
  columns: Columns | undefined,
  progress: (done: number, all: number) => void,
): Promise<ClassMarks> {
  listeners.progress = progress;
  return ask("markClass", sheet, rows, { seed, columns: columns?.choice });
}
