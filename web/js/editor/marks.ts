// Breakpoints and the current line. Both are kept as places in the text, so that they move with it.

import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass, keymap, lineNumbers } from "@codemirror/view";

export interface Marks {
  breakpoints: number[];
  ran: number[];
  next: number[];
}

class LineClass extends GutterMarker {
  constructor(override readonly elementClass: string) {
    super();
  }
}

/** Replaces some kinds of mark. It takes the numbers of lines. */
export const setMarks = StateEffect.define<Partial<Marks>>();

/** The marks, each as the offset at which its line starts. */
const marks = StateField.define<Marks>({
  create: () => ({ breakpoints: [], ran: [], next: [] }),
  update(old, { changes, effects, newDoc }): Marks {
    const given: Partial<Marks> = Object.assign(
      {},
      ...effects.filter((effect) => effect.is(setMarks)).map(({ value }) => value),
    );
    const starts = (kind: keyof Marks): number[] =>
      given[kind]?.filter((line) => line <= newDoc.lines).map((line) => newDoc.line(line).from) ??
      old[kind].map((start) => newDoc.lineAt(changes.mapPos(start, 1)).from);
    return { breakpoints: starts("breakpoints"), ran: starts("ran"), next: starts("next") };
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
const next = new LineClass("code-next");
const ran = Decoration.line({ class: "code-ran" });

export const lineMarks: Extension = [
  marks,
  lineNumbers({ domEventHandlers: { click: (view, line) => toggleBreakpoint(view, line.from) } }),
  keymap.of([{ key: "F9", run: (view) => toggleBreakpoint(view, view.state.selection.main.head) }]),
  gutterLineClass.from(marks, (now) =>
    RangeSet.of(
      [
        ...now.breakpoints.map((start) => breakpoint.range(start)),
        ...now.next.map((start) => next.range(start)),
      ],
      true,
    ),
  ),
  EditorView.decorations.from(marks, (now) => Decoration.set(now.ran.map((start) => ran.range(start)))),
];
