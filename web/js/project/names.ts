// What a file's path tells of it.

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** With its last slash, or empty. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

export const isSource = (path: string): boolean => /\.(c|cc|cpp|cxx|cu)$/i.test(path);
export const isHeader = (path: string): boolean => /\.(h|hh|hpp|hxx|cuh|inc|inl)$/i.test(path);
export const isZip = (path: string): boolean => /\.zip$/i.test(path);

/** Data that people write in an editor or a spreadsheet. Any other data is kept byte for byte. */
export const isWrittenByHand = (path: string): boolean => /\.(txt|csv|tsv|in|md|json)$/i.test(path);

/** As in gcc, `.C` is C++. */
export function languageOf(path: string): string {
  if (path.endsWith(".c")) return "c";
  return isSource(path) ? "c++" : "auto";
}

/** Hidden files, and what systems, editors and build tools keep for themselves. */
const CLUTTER =
  /^(\..+|__MACOSX|__pycache__|node_modules|CMakeFiles|cmake-build-.*|.*\.dSYM|Thumbs\.db|desktop\.ini)$/i;
const BUILD_FOLDER = /^(build|x64|Debug|Release)$/;
const BUILT = /\.(o|a|so|dylib|dll|exe|lib|pdb|ilk|idb|pch|gch|cubin|fatbin|ptx|nsys-rep|ncu-rep|pyc)$|~$/i;
const DOCUMENT = /\.(pdf|docx?|pptx?|zip|rar|7z|tar|t?gz|mp4)$/i;

/**
 * The start of a path in a folder or a zip, up to the part that is of no use to a program. Gives nothing for a path
 * that is wanted.
 */
export function unwantedPart(path: string): string | undefined {
  const parts = path.split("/");
  const isInner = (index: number): boolean => index > 0 && index < parts.length - 1;
  const index = parts.findIndex(
    (part, index) => CLUTTER.test(part) || (isInner(index) && BUILD_FOLDER.test(part)),
  );
  if (index >= 0) return parts.slice(0, index + 1).join("/");
  return BUILT.test(path) || DOCUMENT.test(path) || !isAllowed(path) ? path : undefined;
}

/** The rule of core/typed/src/files.rs. */
const isAllowed = (path: string): boolean => /^[^"<>\p{Cc}]{1,200}$/u.test(path) && path === path.trim();

/** The folder that all these paths are in. */
export function commonFolder(paths: string[]): string {
  let folder = folderOf(paths[0] ?? "");
  while (!paths.every((path) => path.startsWith(folder))) folder = folderOf(folder.slice(0, -1));
  return folder;
}
