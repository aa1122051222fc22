// A student's answers in this browser. Each key is stored at once, with no word to the worker.
//
// There are three records:
// - Each answer has a key of its own, made of its seed, its place and its question.
// - Answers that others replaced, such as those of a link or a paste, go to one list of earlier
//   versions.
// - The open sheet is kept whole, because its address lags behind the keys. That record belongs to
//   one visit in one tab: a reload or Back finds it, and a link that is followed never does.

import { keysFrom, parsed, recall, recallInTab, remember, rememberInTab } from "../storage";
import type { Filled } from "./library";
import { fingerprint, recallObject, store } from "./store";

const ANSWER = "exercises.answer.";
const EARLIER = "exercises.earlier";
const TIMES = "exercises.times";
const MOST_EARLIER = 100;

interface Work {
  seed: string;
  answers: string[];
}

interface Version extends Work {
  /** When it was last changed. The first release did not note that. */
  time?: number;
}

interface Earlier extends Version {
  /** Each question's fingerprint. */
  questions: string[];
}

interface OpenSheet extends Work {
  /** What is in the box for the student's number, which the questions may not have caught up with. */
  typed: string;
  /** The last seed that "Other numbers" made up, which is no student's number. */
  madeUp?: string;
}

const isAnswered = ({ answers }: Work): boolean => answers.some((answer) => answer.trim());
const workPrint = ({ seed, answers }: Work): string => fingerprint([seed, answers]);

const earlierVersions = (): Earlier[] => recallObject<Earlier[]>(EARLIER) ?? [];
/** When the answers under each seed were last changed. */
const changeTimes = (): Map<string, number> => new Map(recallObject<[string, number][]>(TIMES) ?? []);

function answerKey(sheet: Filled, seed: string, index: number): string {
  return ANSWER + JSON.stringify([seed, index, sheet.questions[index]]);
}

export function storedAnswers(sheet: Filled, seed: string): string[] {
  return sheet.questions.map((_, index) => recall(answerKey(sheet, seed, index)) ?? "");
}

/** Adds a version of the sheet's answers to the earlier ones. False if it will not outlast the page. */
function keepEarlier(sheet: Filled, { seed, answers, time }: Version): boolean {
  const version: Earlier = { seed, answers, time, questions: sheet.questions.map(fingerprint) };
  const print = workPrint(version);
  const others = earlierVersions().filter((other) => workPrint(other) !== print);
  return remember(EARLIER, JSON.stringify([version, ...others].slice(0, MOST_EARLIER)));
}

export function setAnswersAside(sheet: Filled): void {
  keepEarlier(sheet, { seed: sheet.seed, answers: sheet.answers, time: Date.now() });
}

/**
 * Stores the sheet's answers, and says whether they will outlast the page. `shown` is what the
 * student saw before this change. A stored answer that they did not see is not theirs to
 * overwrite, so it becomes an earlier version first.
 */
export function keepAnswers(sheet: Filled, shown: string[]): boolean {
  const { seed, answers } = sheet;
  const stored = storedAnswers(sheet, seed);
  const changed = [...answers.keys()].filter((index) => stored[index] !== answers[index]);
  if (changed.length === 0) return true;

  const times = changeTimes();
  const isUnseen = changed.some((index) => stored[index] && stored[index] !== shown[index]);
  if (isUnseen && !keepEarlier(sheet, { seed, answers: stored, time: times.get(seed) })) return false;
  times.set(seed, Date.now());
  remember(TIMES, JSON.stringify([...times]));

  let isKept = true;
  for (const index of changed) {
    if (!store(answerKey(sheet, seed, index), answers[index] ?? "")) isKept = false;
  }
  return isKept;
}

/** The answers to these questions that are stored under each seed. */
function latestVersions(sheet: Filled): Version[] {
  const times = changeTimes();
  const seeds = keysFrom(ANSWER).flatMap((key) => parsed<[string]>(key.slice(ANSWER.length))?.[0] ?? []);
  return [...new Set([...seeds, ...times.keys()])].map((seed) => ({
    seed,
    answers: storedAnswers(sheet, seed),
    time: times.get(seed),
  }));
}

/** The earlier versions, with only those answers that are to this sheet's questions. */
function replacedVersions(sheet: Filled): Version[] {
  const prints = sheet.questions.map(fingerprint);
  return earlierVersions().map(({ seed, answers, time, questions }) => ({
    seed,
    answers: prints.map((print, index) => (questions[index] === print ? (answers[index] ?? "") : "")),
    time,
  }));
}

/** Every set of answers to these questions but the sheet's own. The latest come first. */
export function otherVersions(sheet: Filled): Version[] {
  const versions = [...replacedVersions(sheet), ...latestVersions(sheet)];
  const distinct = new Map(versions.map((version) => [workPrint(version), version]));
  distinct.delete(workPrint(sheet));
  const answered = [...distinct.values()].filter(isAnswered);
  return answered.sort((one, other) => (other.time ?? 0) - (one.time ?? 0));
}

function openKey(sheet: Filled, visit: string): string {
  return `exercises.open.${visit}.${fingerprint(sheet.questions)}`;
}

export function keepOpenSheet(sheet: Filled, visit: string, typed: string, madeUp?: string): boolean {
  const open: OpenSheet = { seed: sheet.seed, answers: sheet.answers, typed, madeUp };
  return rememberInTab(openKey(sheet, visit), JSON.stringify(open));
}

/** The sheet as it was at the last key of `visit`. */
export function openSheet(sheet: Filled, visit: string): OpenSheet | undefined {
  // A visit that got no name cannot be told from the next.
  if (!visit) return undefined;
  return parsed<OpenSheet>(recallInTab(openKey(sheet, visit)));
}
