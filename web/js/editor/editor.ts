// The program editor, on CodeMirror. The page owns the text; this shows it and reports changes.

import { type Diagnostic, diagnosticCount, setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, type EditorState, type Text } from "@codemirror/state";
import { EditorView, lineNumbers, type Panel, showPanel } from "@codemirror/view";
import { completion, type Vocabulary } from "./complete";
import { typing } from "./field";
import { find, phrases } from "./find";
import "./go-to-line";
import { hover, type Reading, setReadings, valuesAtCursor } from "./hover";
import { type Margin, margins, setMargins } from "./margins";
import { breakpoints, lineMarks, type Marks, setMarks } from "./marks";
import { keywordsAt } from "./syntax";

export { replaceField } from "./field";

interface Shown extends Vocabulary {
  text: string;
  label: string;
  /** The help to show when the cursor is on no keyword. */
  hint: string;
  /** The words of find, replace and completion, between bars. */
  phrases: string;
  /** Only the program itself takes breakpoints. */
  breakable: boolean;
  /** The marks are those of a run of this very text. */
  answered: boolean;
  margins: Margin[];
  readings: Reading[];
  errors: { line: number; column: number; severity: "error" | "warning"; message: string }[];
  marks: Marks;
}

/** The text is left out if only the breakpoints changed. `isReplaced` says that all of it was pasted. */
type Changed = (text: string | undefined, breakpoints: string, isReplaced?: boolean) => void;

const fromPage = Annotation.define<true>();
const wording = new Compartment();

let open: { view: EditorView; parent: Element; shown: Shown; changed: Changed } | undefined;

/** The animation frame that the next update waits for. */
let frame = 0;
/** The line that was last scrolled into sight, or 0 if the step has none. There is none until a run opens. */
let revealed: number | undefined;
/** The user has typed, and the run of that text has yet to open. It must not scroll their place away. */
let isEdited = false;
/** A run opens with so many of the following lines in sight, and as many earlier ones as fit. */
const LINES_BELOW_OPENING = 7;

/** The word under the cursor comes first, then the line's notes, then its instruction. */
function helpAt(state: EditorState, shown: Shown): string | undefined {
  const [word, instruction] = keywordsAt(state, shown);
  const { number } = state.doc.lineAt(state.selection.main.head);
  const details = shown.margins.filter(({ line }) => line === number).map(({ detail }) => detail);
  return valuesAtCursor(state) || word?.help || details.join(" ") || instruction?.help;
}

function helpLine(view: EditorView): Panel {
  const dom = Object.assign(document.createElement("p"), { className: "code-help" });
  const update = (): void => {
    if (!open) return;
    const atCursor = view.hasFocus ? helpAt(view.state, open.shown) : undefined;
    const help = atCursor || open.shown.hint;
    if (dom.textContent !== help) dom.textContent = help;
  };
  return { dom, update };
}

function create(parent: Element, shown: Shown): EditorView {
  const report = EditorView.updateListener.of(({ state, startState, docChanged, transactions }) => {
    const lines = breakpoints(state);
    const moved = String(lines) !== String(breakpoints(startState));
    const isByUser = !transactions.some((change) => change.annotation(fromPage));
    if (!open || !isByUser || !(docChanged || moved)) return;
    isEdited ||= docChanged;
    open.shown = {
      ...open.shown,
      text: state.doc.toString(),
      answered: open.shown.answered && !docChanged,
      margins: docChanged ? [] : open.shown.margins,
      readings: docChanged ? [] : open.shown.readings,
      marks: { ...open.shown.marks, breakpoints: lines },
    };
    const { from, to } = startState.selection.main;
    const isPasted = transactions.some((change) => change.isUserEvent("input.paste"));
    const isReplaced = isPasted && !(startState.sliceDoc(0, from) + startState.sliceDoc(to)).trim();
    open.changed(docChanged ? open.shown.text : undefined, lines.join(" "), isReplaced);
  });
  parent.textContent = "";
  return new EditorView({
    parent,
    doc: shown.text,
    extensions: [
      shown.breakable ? lineMarks : lineNumbers(),
      margins,
      hover,
      find,
      completion(() => open?.shown ?? shown),
      wording.of(phrases(shown.phrases)),
      typing(shown),
      showPanel.of(helpLine),
      EditorView.contentAttributes.of(() => ({ "aria-label": (open?.shown ?? shown).label, tabindex: "0" })),
      report,
      EditorView.updateListener.of(({ view, geometryChanged }) => {
        if (open && geometryChanged && revealed === undefined) followRun(view, open.shown);
      }),
    ],
  });
}

/** The engine counts characters; CodeMirror counts UTF-16 units. */
function underline(doc: Text, { line, column, severity, message }: Shown["errors"][number]): Diagnostic {
  const { from, to, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  const offset = [...text].slice(0, column - 1).join("").length;
  const length = text.slice(offset).match(/^([\p{L}\p{N}_.]+|.)/u)?.[0].length ?? 0;
  return { from: Math.min(from + offset, to), to: from + offset + length, severity, message };
}

/** Scrolls the editor alone: CodeMirror's own way would move the page too. */
function reveal(view: EditorView, line: number, isOpening: boolean): void {
  const measure = (): number | undefined => {
    const block = view.lineBlockAt(view.state.doc.line(Math.min(line, view.state.doc.lines)).from);
    // CodeMirror measures in the window's pixels, but a projected page scrolls in its own.
    const top = block.top / view.scaleY;
    const bottom = block.bottom / view.scaleY;
    const lineHeight = view.defaultLineHeight / view.scaleY;
    const { scrollTop, clientHeight } = view.scrollDOM;
    // A phone hides the editor behind a tab, so the line is still to be shown.
    if (clientHeight === 0) {
      revealed = undefined;
      return undefined;
    }
    if (isOpening) return Math.min(top, bottom + LINES_BELOW_OPENING * lineHeight - clientHeight);
    return top < scrollTop || bottom + 8 > scrollTop + clientHeight ? top - clientHeight / 3 : undefined;
  };
  view.requestMeasure({
    key: reveal,
    read: measure,
    write: (top) => top !== undefined && view.scrollDOM.scrollTo({ top }),
  });
}

export function show(parent: Element, shown: Shown, changed: Changed): void {
  if (open?.parent !== parent) close();
  const before = open?.shown;
  open = { view: open?.view ?? create(parent, shown), parent, shown, changed };
  if (before && before.phrases !== shown.phrases) {
    open.view.dispatch({ effects: wording.reconfigure(phrases(shown.phrases)) });
  }
  const replaced = before !== undefined && before.text !== shown.text;
  const edited = replaced || String(shown.marks.breakpoints) !== String(breakpoints(open.view.state));
  // An update makes the browser lay the page out, so one that only moves the cursor waits for the frame.
  cancelAnimationFrame(frame);
  if (edited) update(open.view, shown, replaced);
  else frame = requestAnimationFrame(() => open && update(open.view, open.shown, false));
}

function update(view: EditorView, shown: Shown, replaced: boolean): void {
  view.dispatch({
    changes: replaced ? { from: 0, to: view.state.doc.length, insert: shown.text } : [],
    effects: [setMarks.of(shown.marks), setMargins.of(shown.margins), setReadings.of(shown.readings)],
    annotations: fromPage.of(true),
  });
  // Redrawing the text under an unfinished Chinese word would break the input method.
  if (!view.composing && shown.errors.length + diagnosticCount(view.state) > 0) {
    const underlines = shown.errors.map((error) => underline(view.state.doc, error));
    view.dispatch(setDiagnostics(view.state, underlines));
  }
  if (replaced) {
    view.scrollDOM.scrollTo({ top: 0 });
    revealed = undefined;
    isEdited = false;
  }
  followRun(view, shown);
}

function followRun(view: EditorView, shown: Shown): void {
  if (!shown.answered) return;
  const [line] = [...shown.marks.paused, ...shown.marks.ran];
  if (line && line !== revealed && !isEdited) reveal(view, line, revealed === undefined);
  revealed = line ?? 0;
  isEdited = false;
}

export function close(): void {
  open?.view.destroy();
  open = undefined;
  revealed = undefined;
  isEdited = false;
}
