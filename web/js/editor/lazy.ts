// The page's way to the editor, which is fetched only when it is needed.

import { loadScript } from "../assets";
import type * as Editor from "./editor";

type Request = Parameters<typeof Editor.show>;

let editor: Pick<typeof Editor, "show" | "close"> | undefined;
let loading: Promise<unknown> | undefined;
/** The newest request, which is the one to show once the editor has arrived. */
let waiting: Request | undefined;

/** Takes the place of an editor that could not be loaded. */
function showPlain(...[parent, { text, label, marks }, changed]: Request): void {
  const field = parent.querySelector("textarea") ?? document.createElement("textarea");
  if (!field.isConnected) parent.replaceChildren(field);
  Object.assign(field, { ariaLabel: label, spellcheck: false, wrap: "off" });
  field.style.cssText = "width:100%;height:100%;resize:none";
  field.oninput = (): void => changed(field.value, marks.breakpoints.join(" "));
  if (field.value !== text) field.value = text;
}

const PLAIN = { show: showPlain, close(): void {} };

/** The first call rejects if the program is shown as plain text until the editor is closed. */
export async function showEditor(...request: Request): Promise<void> {
  if (editor) return editor.show(...request);
  waiting = request;
  request[0].textContent = request[1].text;
  if (loading) return;
  loading = loadScript<typeof Editor>("editor.js")
    .then(async (loaded) => {
      // Running the script and drawing the editor would make one long task.
      await new Promise((resume) => setTimeout(resume));
      editor = loaded;
    })
    .finally(() => {
      editor ??= PLAIN;
      if (waiting) editor.show(...waiting);
    });
  await loading;
}

export function closeEditor(): void {
  waiting = undefined;
  editor?.close();
  // The next lab tries again to fetch the real one.
  if (editor === PLAIN) {
    editor = undefined;
    loading = undefined;
  }
}
