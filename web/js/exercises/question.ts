// One question: its wording, the field for its answer, the verdict, and the lab that shows why.

import { fullAddress } from "../address";
import { loadScript } from "../assets";
import { type Child, el, fill, withParameters } from "../companion/elements";
import type * as Editor from "../editor/editor";
import { labOf } from "../engines";
import type { Mark, Question } from "../types";
import { attempt, button, labelled, textInput } from "./dom";
import { type Field, watchLosses } from "./losses";
import { labTitle, say } from "./words";

const ASSEMBLY_LABS = ["array", "vector", "x86"];

export function labFrame(link: string): HTMLElement {
  const { lang, dataset } = document.documentElement;
  const href = withParameters(link, { lang, theme: dataset.theme });
  const frame = el("iframe", { src: fullAddress(`${href}&embed=1`), title: labTitle(labOf(link)) });
  return el("div.ex-lab", {}, frame, el("a", { href, target: "_blank" }, say("lab.open")));
}

export const listing = (text: string): HTMLElement => el("pre", { tabindex: "0" }, text);

export function wording(question: Question, index: number, level: "h2" | "h3"): Child[] {
  const title = el(level, {}, el("span.ex-number", {}, String(index + 1)), question.title);
  return [
    el("div.ex-question-head", {}, title, el("span.ex-hint", {}, labTitle(question.lab))),
    el("p.ex-text", {}, question.text),
    question.listing && listing(question.listing),
  ];
}

export function solution(question: Question, mark: Mark): HTMLElement {
  if (mark.verdict === "broken") return el("p.ex-problem", {}, mark.message);
  if (question.starter)
    return el("div.ex-solution", {}, el("strong", {}, say("a-solution")), listing(mark.expected));
  const sentences = (mark.working ?? []).map((sentence) => el("p", {}, sentence));
  return el(
    "div.ex-solution",
    {},
    el("strong", {}, say("answer-is", { answer: mark.expected })),
    ...sentences,
  );
}

interface Answering {
  answer: string;
  typed(text: string): void;
  /** An edit has taken much of the answer away, which was `text` until then. */
  lost(text: string): void;
  mark(answer: string, working: boolean): Promise<Mark>;
}

function answerField(question: Question, name: string, answer: string): Field {
  if (!question.starter && !answer.includes("\n")) return textInput(name, answer);
  const attributes = { name, rows: "13", spellcheck: "false", autocapitalize: "off" };
  return Object.assign(el("textarea.ex-code", attributes), { value: answer || (question.starter ?? "") });
}

/** The field is good enough until the labs' editor arrives, and if it never does. */
function programEditor(field: HTMLTextAreaElement, lab: string): HTMLElement {
  field.ariaLabel = say("your-program");
  field.style.cssText = "width:100%;height:100%;resize:none";
  loadScript<typeof Editor>("editor.js").then(
    ({ replaceField }) => replaceField(field, ASSEMBLY_LABS.includes(lab) ? "assembly" : "c"),
    console.warn,
  );
  const style = "height:320px;min-height:0;padding:4px 8px 8px";
  return el("div", {}, el("div.ex-card.editor", { style }, el("div.code", {}, field)));
}

export function questionCard(question: Question, index: number, answering: Answering): HTMLElement {
  const field = answerField(question, `a${index + 1}`, answering.answer);
  const verdict = el("div.ex-verdict", { role: "status" });
  const why = el("div.ex-why");
  let turn = 0;

  const judge = (answer: string, working: boolean, show: (mark: Mark) => void): Promise<void> =>
    attempt(verdict, async () => {
      const mine = ++turn;
      delete verdict.dataset.verdict;
      fill(verdict, say("checking"));
      const mark = await answering.mark(answer, working);
      if (mine === turn) show(mark);
    });

  const check = (): Promise<void> =>
    judge(field.value, false, (mark) => {
      verdict.dataset.verdict = mark.verdict;
      fill(verdict, el("strong", {}, say(`verdict.${mark.verdict}`)), el("span", {}, mark.message));
      fill(why, ["wrong", "slow"].includes(mark.verdict) && labFrame(mark.link));
    });
  const reveal = (): Promise<void> =>
    judge("", true, (mark) => {
      fill(verdict);
      fill(why, solution(question, mark), labFrame(mark.link));
    });

  field.oninput = (): void => {
    turn += 1;
    delete verdict.dataset.verdict;
    fill(verdict);
    answering.typed(field.value);
  };
  // A sandboxed frame submits no forms.
  field.onkeydown = (event): void => {
    const sends = field instanceof HTMLInputElement || event.ctrlKey || event.metaKey;
    if (event.key === "Enter" && sends && !event.isComposing) void check();
  };

  const program = question.starter && programEditor(field as HTMLTextAreaElement, question.lab);
  const label = !program && labelled(say("your-answer"), field);
  const card = el(
    "section.ex-card.ex-question",
    {},
    ...wording(question, index, "h2"),
    program,
    el("div.ex-row", {}, label, button(say("check"), check, true), button(say("reveal"), reveal)),
    el("p.ex-hint", {}, question.hint),
    verdict,
    why,
  );
  watchLosses(field, card, (text) => {
    if (text !== question.starter) answering.lost(text);
  });
  return card;
}
