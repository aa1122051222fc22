// The small dialog in which a register or a cell of memory is edited. web/src/cell_editor.rs gives it its words, and
// takes its answers to the engine, which alone can judge a value.

import { make } from "../html";

/** The room to leave at the window's edge, and between the dialog and the pointer. */
const MARGIN = 8;
const OFFSET = 14;

interface Editor {
  dialog: HTMLDialogElement;
  input: HTMLInputElement;
  problem: HTMLElement;
  /** The picture that had the focus, if the keyboard opened the cell. */
  opener: Element | null;
  /** A value is with the engine. */
  isWaiting: boolean;
  answer?: (answer?: string) => void;
}

let editor: Editor | undefined;
let clicked = { clientX: 0, clientY: 0 };

function close(returnsFocus: boolean): void {
  if (!editor) return;
  const { dialog, opener, answer } = editor;
  editor = undefined;
  dialog.remove();
  answer?.();
  if (!(opener instanceof SVGElement)) return;
  // The picture has kept its keyboard pointer meanwhile, and must be told if it is not coming back.
  if (returnsFocus) opener.focus();
  else opener.dispatchEvent(new FocusEvent("focusout", { bubbles: true }));
}

/** Puts the dialog under the cell, or over it if there is no room. */
function place(dialog: HTMLDialogElement): void {
  const { width, height } = dialog.getBoundingClientRect();
  const { clientX, clientY } = clicked;
  const left = Math.max(MARGIN, Math.min(clientX - 2 * OFFSET, innerWidth - width - MARGIN));
  const fitsUnder = clientY + OFFSET + height + MARGIN < innerHeight;
  const top = fitsUnder ? clientY + OFFSET : Math.max(MARGIN, clientY - OFFSET - height);
  dialog.style.cssText = `--x:${left}px;--y:${top}px`;
}

/** Opens a cell. `labels` are the words on its two buttons. */
export function openCell(
  name: string,
  value: string,
  hint: string,
  isLocked: boolean,
  labels: [string, string],
): void {
  close(false);
  const [applyLabel, lastWriteLabel] = labels;
  const input = make("input", {
    type: "text",
    value,
    readOnly: isLocked,
    spellcheck: false,
    autocomplete: "off",
  });
  const problem = make("p", { id: "cell-problem", className: "problem", role: "alert" });
  const apply = make("button", { className: "small", type: "button", hidden: isLocked }, applyLabel);
  const lastWrite = make("button", { className: "small", type: "button" }, lastWriteLabel);
  const row = make("div", {}, make("label", {}, name, input), apply);
  const parts = [row, problem, make("p", { id: "cell-hint" }, hint), lastWrite];
  const dialog = make("dialog", { className: "cell-editor", ariaLabel: name, open: true }, ...parts);
  const opened: Editor = { dialog, input, problem, opener: document.activeElement, isWaiting: false };
  input.setAttribute("aria-describedby", "cell-problem cell-hint");

  const submit = (event: Event): void => {
    event.preventDefault();
    if (isLocked || opened.isWaiting) return;
    opened.isWaiting = true;
    opened.answer?.(`${name}=${input.value}`);
  };
  apply.addEventListener("click", submit);
  lastWrite.addEventListener("click", () => {
    opened.answer?.(name);
    close(true);
  });
  dialog.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter" && event.target === input) submit(event);
    if (event.key !== "Escape") return;
    event.stopPropagation();
    close(true);
  });

  editor = opened;
  document.body.append(dialog);
  place(dialog);
  input.focus({ preventScroll: true });
  input.select();
}

/** Resolves to `name=value` for an edit, to `name` for its last write, and to nothing if the cell is closed. */
export function cellAnswer(): Promise<string | undefined> {
  return new Promise((answer) => {
    if (editor) editor.answer = answer;
  });
}

/** Takes the engine's verdict. Returns whether a cell has shown the refusal, and so is still open. */
export function settleCell(refusal?: string): boolean {
  if (!editor?.isWaiting) return false;
  if (refusal === undefined) {
    close(true);
    return false;
  }
  editor.isWaiting = false;
  editor.problem.textContent = refusal;
  editor.input.ariaInvalid = "true";
  place(editor.dialog);
  return true;
}

function closeIfOutside({ target }: Event): void {
  if (!(target instanceof Node && editor?.dialog.contains(target))) close(false);
}

addEventListener("pointerdown", closeIfOutside);
addEventListener("focusin", closeIfOutside);
addEventListener("popstate", closeIfOutside);
addEventListener(
  "click",
  ({ target, clientX, clientY }) => {
    if (target instanceof SVGElement) clicked = { clientX, clientY };
  },
  { capture: true },
);
