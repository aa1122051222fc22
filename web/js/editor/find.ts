// Find and replace. A click on the editor's `find` button opens it too, since a phone has no keys for that.

import { closeSearchPanel, openSearchPanel, search, searchKeymap, searchPanelOpen } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

/** CodeMirror's own words, in the order of the message `editor.phrases`. */
const PHRASES = [
  "Find",
  "Replace",
  "next",
  "previous",
  "all",
  "match case",
  "regexp",
  "by word",
  "replace",
  "replace all",
  "close",
  "current match",
  "on line",
  "replaced $ matches",
  "replaced match on line $",
  "Go to line",
  "go",
  "Completions",
];

export function phrases(translated: string): Extension {
  const words = translated.split("|");
  return EditorState.phrases.of(
    Object.fromEntries(PHRASES.map((phrase, at) => [phrase, words[at] ?? phrase])),
  );
}

/** The focus goes to the replacement if there is something to replace already. */
function openReplace(view: EditorView): boolean {
  openSearchPanel(view);
  const input = (name: string) => view.dom.querySelector<HTMLInputElement>(`.cm-search [name="${name}"]`);
  if (input("search")?.value) input("replace")?.select();
  return true;
}

export const find: Extension = [
  search({ top: true }),
  // A Mac hides the window at ⌘H.
  keymap.of([
    { key: "Ctrl-h", mac: "Mod-Alt-f", run: openReplace, scope: "editor search-panel" },
    ...searchKeymap,
  ]),
];

document.addEventListener("click", ({ target }: MouseEvent): void => {
  const card = target instanceof Element ? target.closest(".editor .find")?.closest(".editor") : undefined;
  const element = card?.querySelector<HTMLElement>(".cm-editor");
  const view = element && EditorView.findFromDOM(element);
  if (!view) return;
  if (searchPanelOpen(view.state)) closeSearchPanel(view);
  else openSearchPanel(view);
});
