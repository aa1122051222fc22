// The public types. They are published as lockstep.d.ts.

/** A file's text, or its bytes. */
export type FileContents = string | Uint8Array | { readonly base64: string };

/** An object is for `files`: from each file's name to its contents. */
export type Value = string | number | boolean | readonly Value[] | Readonly<Record<string, FileContents>>;

/** A lab and its parameters. The keys are those of a link; one that is left out takes its default. */
export interface Config {
  lab: string;
  [parameter: string]: Value | null | undefined;
}

export interface Options {
  /** A run that needs more steps ends with status `limit`. The default is 1e9. */
  maxSteps?: number;
  /** Adds the lab's working to the report, or the sentences of the panel that it names. */
  working?: boolean | string;
}

export interface Diagnostic {
  code: string;
  severity: "error" | "warning";
  /** In the language of the config's `lang`; English by default. */
  message: string;
  /** The parameter at fault, and the place in its text, from 1. */
  parameter: string | null;
  /** The one of `files` that the place is in; null for the program itself. */
  file: string | null;
  line: number | null;
  column: number | null;
}

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

export type Results = Record<string, Json> & {
  /** In a lab with C, the files that the program wrote, by name. One that is not text is given as bytes. */
  files?: Record<string, string | Uint8Array>;
};

export interface Report {
  status: "finished" | "invalid" | "fault" | "limit";
  steps: number;
  stdout: string;
  diagnostics: Diagnostic[];
  /** Each lab's page in docs/ lists its results. Empty unless the run came to its end. */
  results: Results;
  /** The sentences of the lab's working, if the option asked for them. */
  working?: string[];
}

/** Runs a config or a link to its end. Bad input resolves too, with status `invalid`. */
export declare function run(config: Config | string, options?: Options): Promise<Report>;

/** The link that spells out every parameter, from its `#` on. Rejects if the lab or the link is unreadable. */
export declare function link(config: Config | string): Promise<string>;

export interface Wording {
  /** `en`, which is the default, `zh-Hans` or `zh-Hant`. */
  lang?: string;
}

/** A generator of questions, or a program to write. */
export interface Exercise {
  id: string;
  lab: string;
  kind: "figure" | "program";
  title: string;
}

/** A lab's state, made into a question. */
export interface OwnQuestion {
  link: string;
  /** `stdout`, or a path into the lab's results, such as `distance` or `thread.index`. */
  result: string;
  text: string;
  /** A share from 0 to 0.5. Without it, whole numbers must be exact, and others within 1%. */
  tolerance?: number | null;
}

export interface Sheet {
  /** Each is an exercise's `id`, or a question of your own. */
  questions: readonly (string | OwnQuestion)[];
  title?: string;
  /** Any text, such as a student number. */
  seed?: string | number;
  /** In the order of the questions. */
  answers?: readonly (Value | null | undefined)[];
}

export interface Question {
  id: string;
  lab: string;
  title: string;
  text: string;
  /** How to write the answer, and how it is judged. */
  hint: string;
  /** A program or a table that the text refers to. */
  listing: string | null;
  /** For a program to write, the text to start from. */
  starter: string | null;
}

export interface Worksheet {
  title: string;
  seed: string;
  questions: Question[];
  /** Opens the sheet on the page, with its seed and answers. */
  link: string;
}

export interface Mark {
  answer: string;
  /** `slow` is a right program over its budget. `broken` is a question that has no answer. */
  verdict: "correct" | "wrong" | "slow" | "unreadable" | "blank" | "broken";
  message: string;
  /** The right answer, or a program that passes. */
  expected: string;
  /** The lab, at the step that shows why. */
  link: string;
  /** If the option asked for it. A program has none. */
  working?: string[];
}

export interface StudentMarks {
  student: string;
  seed: string;
  /** The number of correct answers. `null`, with no marks, if the row could not be marked. */
  score: number | null;
  marks: Mark[];
  /** Why the row was not marked, or what to check in it. Usually empty. */
  note: string;
}

/** Which columns were taken. They count from 1, and `null` is one that was not found or not needed. */
export interface ClassColumns {
  /** One for each column, and empty where the rows have no heading. */
  headings: string[];
  /** The students' numbers, which are their seeds. */
  student: number | null;
  names: number[];
  /** In the order of the questions. */
  answers: (number | null)[];
}

/** Columns by their headings, or by their numbers from 1. What is left out is looked for. */
export interface ColumnChoice {
  student?: string | number;
  /** One for each question, in order. */
  answers?: readonly (string | number)[];
}

export interface ClassMarks {
  students: StudentMarks[];
  columns: ClassColumns;
  /** A sentence for each question that no one has right, which may mean a wrong column. */
  warnings: string[];
  /** A sentence for each line that was taken for a title or a total. */
  skipped: string[];
  csv: string;
}

export interface ClassOptions extends Wording {
  /** For a class that all had this seed. Otherwise each student's number is their seed. */
  seed?: string | number;
  columns?: ColumnChoice;
  onProgress?: (done: number, all: number) => void;
}

export declare function exercises(options?: Wording): Promise<Exercise[]>;

/** Words the questions of a sheet, or of its link. This and the next two reject a sheet that cannot be read. */
export declare function worksheet(sheet: Sheet | string, options?: Wording): Promise<Worksheet>;

/** Marks one student's answers. With no answers, it gives the solutions. */
export declare function mark(
  sheet: Sheet | string,
  options?: Wording & { working?: boolean },
): Promise<Mark[]>;

/**
 * Marks pasted or exported rows, each a student with their answers or their link. If the headings leave a doubt, it
 * rejects with an error that has `columns`, as far as they were found.
 */
export declare function markClass(
  sheet: Sheet | string,
  rows: string,
  options?: ClassOptions,
): Promise<ClassMarks>;
