// Breakpoints and the current line. Both are kept as places in the text, so that they move with it.

import {
  type ChangeSet,
  type EditorState,
  type Extension,
  RangeSet,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass, keymap, lineNumbers } from "@codemirror/view";

export interface Marks {
  breakpoints: number[];
  ran: number[];
  next: number[];
  /** The line before which the debugger has paused. */
  paused: number[];
  /** Where the breakpoints stop. One on a line with no code stops further down. */
  stops: number[];
}

class LineClass extends GutterMarker {
  constructor(override readonly elementClass: string) {
    super();
  }
}

/** Replaces some kinds of mark. It takes the numbers of lines. */
export const setMarks = StateEffect.define<Partial<Marks>>();

const entered = StateEffect.define<null>();

/**
 * Where a line starts after some changes. A line that was pasted over keeps its place among the new ones, if there are
 * enough of them.
 */
function startAfter(before: Text, start: number, changes: ChangeSet, after: Text): number | undefined {
  const line = before.lineAt(start);
  let place: number | undefined = after.lineAt(changes.mapPos(start, 1)).from;
  changes.iterChangedRanges((from, to, newFrom, newTo) => {
    if (from > line.from || to < line.to || from === to) return;
    const number = after.lineAt(newFrom).number + line.number - before.lineAt(from).number;
    place = number <= after.lineAt(newTo).number ? after.line(number).from : undefined;
  });
  return place;
}

/** The marks, each as the offset at which its line starts. */
const marks = StateField.define<Marks>({
  create: () => ({ breakpoints: [], ran: [], next: [], paused: [], stops: [] }),
  update(old, { changes, effects, newDoc, startState }): Marks {
    const given: Partial<Marks> = Object.assign(
      {},
      ...effects.filter((effect) => effect.is(setMarks)).map(({ value }) => value),
    );
    const starts = (kind: keyof Marks): number[] =>
      given[kind]?.filter((line) => line <= newDoc.lines).map((line) => newDoc.line(line).from) ??
      old[kind].flatMap((start) => startAfter(startState.doc, start, changes, newDoc) ?? []);
    return {
      breakpoints: starts("breakpoints"),
      ran: starts("ran"),
      next: starts("next"),
      paused: starts("paused"),
      stops: starts("stops"),
    };
  },
});

export function breakpoints(state: EditorState): number[] {
  const lines = state.field(marks, false)?.breakpoints.map((start) => state.doc.lineAt(start).number);
  return [...new Set(lines)].sort((a, b) => a - b);
}

function toggleBreakpoint(view: EditorView, place: number): boolean {
  const line = view.state.doc.lineAt(place).number;
  const lines = breakpoints(view.state);
  const changed = lines.includes(line) ? lines.filter((other) => other !== line) : [...lines, line];
  view.dispatch({ effects: setMarks.of({ breakpoints: changed }) });
  return true;
}

const breakpoint = new LineClass("code-breakpoint");
const moved = new LineClass("code-moved-breakpoint");
const next = new LineClass("code-next");
const ran = Decoration.line({ class: "code-ran" });
const paused = Decoration.line({ class: "code-paused" });

/** Until the user has been in the editor, its cursor is on no line that they chose. */
const hasCursor = StateField.define<boolean>({
  create: () => false,
  update: (old, { selection, effects }) =>
    old || selection !== undefined || effects.some((effect) => effect.is(entered)),
});

/** The page reads this to run to the cursor: see web/src/stepping.rs. */
const cursorLine = EditorView.editorAttributes.compute(
  ["selection", "doc", hasCursor],
  (state): Record<string, string> => {
    if (!state.field(hasCursor)) return {};
    return { "data-cursor-line": String(state.doc.lineAt(state.selection.main.head).number) };
  },
);

export const lineMarks: Extension = [
  marks,
  hasCursor,
  cursorLine,
  EditorView.focusChangeEffect.of((_, isFocusing) => (isFocusing ? entered.of(null) : null)),
  lineNumbers({ domEventHandlers: { click: (view, line) => toggleBreakpoint(view, line.from) } }),
  keymap.of([{ key: "F9", run: (view) => toggleBreakpoint(view, view.state.selection.main.head) }]),
  gutterLineClass.from(marks, (now) =>
    RangeSet.of(
      [
        ...now.breakpoints.map((start) => breakpoint.range(start)),
        ...now.stops.filter((start) => !now.breakpoints.includes(start)).map((start) => moved.range(start)),
        ...now.next.map((start) => next.range(start)),
      ],
      true,
    ),
  ),
  EditorView.decorations.from(marks, (now) => Decoration.set(now.ran.map((start) => ran.range(start)))),
  EditorView.decorations.from(marks, (now) => Decoration.set(now.paused.map((start) => paused.range(start)))),
];
