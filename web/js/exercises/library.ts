// Joins the marker, which only names runs and judges them, to the labs. It serves the API and the
// page's worker.

import freshMarker, { type Marker, type Paper } from "lockstep:marker";
import { LANGUAGES } from "../languages";
import { routeOf } from "../link";
import type { Simulator } from "../simulator";
import type * as api from "../types";
import { resultLabel } from "./labels";

/** An exercise's id, or a question of the lecturer's own. */
export type Item = string | api.OwnQuestion;

/** A sheet with nothing left out. */
export interface Filled {
  questions: Item[];
  title: string;
  seed: string;
  answers: string[];
}

/** A sheet, or its link. */
type Input = api.Sheet | string;

/** What a question about a lab's state can be. */
export interface Askable {
  results: { path: string; label: string; value: string }[];
  /** Why the lab did not finish. */
  problems: string[];
  /** The lab's ready-made exercises. */
  exercises: api.Exercise[];
}

/** One student's printed worksheet. */
interface Printed {
  student: string;
  seed: string;
  /** Why this row of the class list gets no worksheet. */
  refusal?: string;
  questions: api.Question[];
  /** Empty on a blank paper. */
  solutions: api.Mark[];
}

export interface Papers {
  papers: Printed[];
  /** The number of students in the whole list. */
  total: number;
}

interface Student {
  student: string;
  seed: string;
  /** `null` if the row cannot be marked. The note then says why. */
  answers: string[] | null;
  note: string;
}

/** How a class's rows were understood. */
export interface Reading {
  columns: api.ClassColumns;
  /** The first cells of each column. */
  examples: string[][];
  rows: number;
  /** How many of the rows are links. */
  links: number;
  /** Why nothing can be marked until columns are chosen. */
  doubt: string | null;
}

interface Class extends Reading {
  students: Student[];
  skipped: string[];
}

/** A question that no one has right gets a warning only if this many students answered it. */
const FEWEST_TO_WARN = 2;

/** The engine died, which says nothing about the answer. */
class Crash extends Error {}

export class Library {
  /** Each question's latest run. A class that shares a seed shares these runs. */
  private readonly latestRuns = new Map<number, { link: string; report: api.Report }>();

  constructor(
    private readonly labs: Simulator,
    private readonly marker: Marker,
    private readonly lang: string,
    private readonly templates: Record<string, string>,
  ) {}

  entries(): api.Exercise[] {
    return this.marker.entries() as api.Exercise[];
  }

  read(sheet: Input): Filled {
    if (typeof sheet === "string") return this.marker.read(sheet) as Filled;
    const questions = [...sheet.questions];
    const answers = questions.map((_, index) => [sheet.answers?.[index] ?? ""].flat(2).join(" "));
    return { questions, title: sheet.title ?? "", seed: String(sheet.seed ?? ""), answers };
  }

  link(sheet: Input): string {
    return this.marker.link(this.read(sheet));
  }

  /** The seed for what a student typed as their number. */
  seed(typed: string): string {
    return this.marker.seed(typed);
  }

  worksheet(input: Input): api.Worksheet {
    const sheet = this.read(input);
    const questions = this.marker.pose(sheet) as api.Question[];
    return { title: sheet.title, seed: sheet.seed, questions, link: this.link(sheet) };
  }

  async askable(link: string): Promise<Askable> {
    const report = await this.run(link);
    const errors = report.diagnostics.filter(({ severity }) => severity === "error");
    const results = this.marker.askable(report) as [string, string][];
    const labelOf = (path: string): string =>
      resultLabel(this.templates, routeOf(link).toLowerCase(), path) ?? path;
    return {
      results: results.map(([path, value]) => ({ path, label: labelOf(path), value })),
      problems: errors.map(({ message }) => message),
      exercises: this.entries().filter(({ lab }) => lab === routeOf(link)),
    };
  }

  async mark(input: Input, working = false): Promise<api.Mark[]> {
    const sheet = this.read(input);
    return this.withPaper(sheet, async (paper) => {
      const marks: api.Mark[] = [];
      for (const [index, answer] of sheet.answers.entries()) {
        marks.push(await this.judge(paper, index, answer, working));
      }
      return marks;
    });
  }

  markQuestion(
    sheet: Filled,
    index: number,
    answer: string,
    { working }: { working: boolean },
  ): Promise<api.Mark> {
    return this.withPaper(sheet, (paper) => this.judge(paper, index, answer, working));
  }

  /** The papers for a part of a class list. With no list there is one, for the sheet's own seed. */
  async papers(
    sheet: Filled,
    roster: string,
    { solved, start, end }: { solved: boolean; start: number; end: number },
  ): Promise<Papers> {
    const students = roster.trim()
      ? this.placedClass({ questions: [] }, roster).students
      : [{ student: "", seed: sheet.seed, answers: [], note: "" }];
    const papers: Printed[] = [];
    for (const { student, seed, answers, note } of students.slice(start, end)) {
      if (!answers) {
        papers.push({ student, seed, refusal: `${student} ${note}`, questions: [], solutions: [] });
        continue;
      }
      const blank = { ...sheet, seed, answers: [] };
      const solutions = solved ? await this.mark(blank, true) : [];
      papers.push({ student, seed, questions: this.worksheet(blank).questions, solutions });
    }
    return { papers, total: students.length };
  }

  /** How a class's rows would be read. Columns that are in doubt are no error here. */
  columns(sheet: Input, rows: string, options?: api.ClassOptions): Reading {
    const { students, skipped, ...reading } = this.readClass(sheet, rows, options);
    return reading;
  }

  async markClass(input: Input, rows: string, options?: api.ClassOptions): Promise<api.ClassMarks> {
    const sheet = this.read(input);
    const { students: listed, skipped, columns } = this.placedClass(sheet, rows, options);
    const students: api.StudentMarks[] = [];
    for (const student of listed) {
      students.push(await this.markStudent(sheet, student));
      options?.onProgress?.(students.length, listed.length);
    }
    const warnings = unsolved(students).map((index) => this.marker.nobody(index + 1));
    return { students, columns, skipped, warnings, csv: this.marker.csv(sheet, students) };
  }

  private async markStudent(sheet: Filled, row: Student): Promise<api.StudentMarks> {
    const { student, seed, answers, note } = row;
    const unmarked = { student, seed, score: null, marks: [], note };
    if (!answers) return unmarked;
    try {
      const marks = await this.mark({ ...sheet, seed, answers });
      const score = marks.filter(({ verdict }) => verdict === "correct").length;
      return { student, seed, score, marks, note };
    } catch (error) {
      if (!(error instanceof Crash)) throw error;
      return { ...unmarked, note: error.message };
    }
  }

  private readClass(sheet: Input, rows: string, options?: api.ClassOptions): Class {
    const commonSeed = options?.seed?.toString();
    return this.marker.class(this.read(sheet), rows, commonSeed, options?.columns ?? {}) as Class;
  }

  /** Throws if the columns are in doubt. */
  private placedClass(sheet: Input, rows: string, options?: api.ClassOptions): Class {
    const read = this.readClass(sheet, rows, options);
    if (read.doubt) throw Object.assign(new Error(read.doubt), { columns: read.columns });
    return read;
  }

  /** Poses the sheet's questions in the marker's memory, for as long as `use` needs them. */
  private async withPaper<T>(sheet: Filled, use: (paper: Paper) => Promise<T>): Promise<T> {
    const paper = this.marker.paper(sheet);
    try {
      return await use(paper);
    } finally {
      paper.free();
    }
  }

  private async judge(paper: Paper, index: number, answer: string, working: boolean): Promise<api.Mark> {
    const reports: api.Report[] = [];
    for (const link of paper.runs(index, answer)) {
      const report = await this.runForQuestion(index, link);
      reports.push(report);
      if (report.status !== "finished") break;
    }
    const mark = this.marker.mark(paper, index, answer, reports) as api.Mark;
    if (!working) return mark;
    return { ...mark, working: await this.working(paper, index) };
  }

  /** The sentences that derive a question's answer. A program has none. */
  private async working(paper: Paper, index: number): Promise<string[]> {
    const [link, panel] = paper.working(index);
    if (!link) return [];
    const report = await this.run(link, { working: panel });
    return report.working ?? [];
  }

  private async runForQuestion(index: number, link: string): Promise<api.Report> {
    const latest = this.latestRuns.get(index);
    if (latest?.link === link) return latest.report;
    const report = await this.run(link);
    this.latestRuns.set(index, { link, report });
    return report;
  }

  private async run(link: string, options?: api.Options): Promise<api.Report> {
    const separator = link.includes("?") ? "&" : "?";
    const report = await this.labs.run(`${link}${separator}lang=${this.lang}`, options);
    const crash = report.diagnostics.find(({ code }) => code === "crashed");
    if (crash) throw new Crash(crash.message);
    return report;
  }
}

/**
 * The questions that several students answered and none got right. A wrong column or seed has that
 * effect.
 */
function unsolved(students: api.StudentMarks[]): number[] {
  const marked = students.filter(({ score }) => score !== null);
  const isUnsolved = (index: number): boolean => {
    const verdicts = marked
      .map(({ marks }) => marks[index]?.verdict)
      .filter((verdict) => verdict !== "blank");
    return verdicts.length >= FEWEST_TO_WARN && !verdicts.includes("correct");
  };
  return [...(marked[0]?.marks.keys() ?? [])].filter(isUnsolved);
}

/** Loads the marker and its words, each only once and both at the same time. */
export async function library(labs: Simulator, wanted = "en"): Promise<Library> {
  const lang = LANGUAGES.find((name) => name.toLowerCase() === wanted.toLowerCase()) ?? "en";
  const started = labs.load("exercises/marker.wasm", async (bytes) => {
    const module = freshMarker();
    await module.default({ module_or_path: bytes });
    return module;
  });
  const loading = labs.load(`exercises/${lang}.json`, async (bytes) => {
    const { Marker } = await started;
    const templates = JSON.parse(new TextDecoder().decode(bytes));
    return { marker: new Marker(templates), templates };
  });
  const [{ marker, templates }] = await Promise.all([loading, started]);
  return new Library(labs, marker, lang, templates);
}
