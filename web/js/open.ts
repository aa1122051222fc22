// Asks the user for files, or takes those that they drop. What reads them is fetched only when it is needed.

import { loadScript } from "./assets";
import type * as Files from "./files";
import type { Given, Project } from "./project/types";

let dropped: Given[] = [];

async function read(given: Given[], takesFiles: boolean, program: string): Promise<Project> {
  const { readProject } = await loadScript<typeof Files>("files.js");
  return readProject(given, takesFiles, program);
}

export async function pickFiles(isFolder: boolean, takesFiles: boolean, program: string): Promise<Project> {
  const picker = document.createElement("input");
  Object.assign(picker, { type: "file", multiple: takesFiles, webkitdirectory: isFolder });
  const picked = new Promise((done) => picker.addEventListener("change", done));
  picker.click();
  await picked;
  const given = Array.from(picker.files ?? [], (file) => ({
    path: file.webkitRelativePath || file.name,
    file,
  }));
  return read(given, takesFiles, program);
}

export function takeDropped(takesFiles: boolean, program: string): Promise<Project> {
  return read(dropped.splice(0), takesFiles, program);
}

function givenBy(item: DataTransferItem): Given[] {
  const entry = item.webkitGetAsEntry();
  if (entry?.isDirectory) return [entry];
  const file = item.getAsFile();
  return file ? [{ path: file.name, file }] : [];
}

/** Anywhere in a lab with a program will do. The editor must not see the drop, or it would insert the file's text. */
function followDrag(event: DragEvent): void {
  const { type, dataTransfer } = event;
  const editor = document.querySelector('[data-panel="program"]');
  if (!editor || !dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  editor.toggleAttribute("data-dropping", type === "dragover");
  if (type !== "drop") return;
  // The browser takes the items back as soon as the event is over.
  dropped = Array.from(dataTransfer.items).flatMap(givenBy);
  dispatchEvent(new Event("lockstep:drop"));
}

for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, followDrag, true);
