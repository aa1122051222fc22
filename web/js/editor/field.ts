// An editor that is only a field: it has no marks, and a page may hold several.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { highlighting, type Language } from "./syntax";

export const typing = (language: Language): Extension => [
  highlighting(language),
  history(),
  keymap.of([...defaultKeymap, ...historyKeymap]),
];

const views = new Set<EditorView>();

/** An editor listens to the window, so one that has left the page would otherwise live on. */
function destroyRemovedViews(): void {
  for (const view of views) {
    if (view.dom.isConnected) continue;
    view.destroy();
    views.delete(view);
  }
}

/** Takes the place of `field`, which goes on getting its text, its `input` events and Ctrl+Enter. */
export function replaceField(field: HTMLTextAreaElement, syntax: Language["syntax"]): void {
  destroyRemovedViews();
  const send = (): boolean =>
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true }));
  const report = EditorView.updateListener.of(({ docChanged, state }) => {
    if (!docChanged) return;
    field.value = state.doc.toString();
    field.dispatchEvent(new Event("input"));
  });
  const view = new EditorView({
    doc: field.value,
    selection: { anchor: field.selectionStart, head: field.selectionEnd },
    extensions: [
      keymap.of([{ key: "Mod-Enter", run: send }]),
      typing({ syntax, keywords: [] }),
      lineNumbers(),
      EditorView.contentAttributes.of({ "aria-label": field.ariaLabel ?? "", tabindex: "0" }),
      report,
    ],
  });
  if (field.isConnected) views.add(view);
  const focused = document.activeElement === field;
  field.replaceWith(view.dom);
  if (focused) view.focus();
}
