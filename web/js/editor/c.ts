// C, C++ and CUDA: enough of a tokenizer to colour them and to indent by their brackets.

import { indentOnInput, indentUnit, StreamLanguage, type StringStream } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import type { Dialect, Keyword } from "./dialect";

const WORD = /[\p{L}_][\p{L}\p{N}_]*/u;
const INDENT = 4;

const KEYWORDS = new Set(
  `alignas alignof break case catch class const const_cast constexpr continue decltype default delete do else enum
  explicit extern for friend goto if inline namespace new operator private protected public register
  reinterpret_cast restrict return sizeof static static_assert static_cast struct switch template this throw try
  typedef typename union using virtual volatile while __constant__ __device__ __forceinline__ __global__ __host__
  __launch_bounds__ __managed__ __restrict__ __shared__`.split(/\s+/),
);
const TYPE =
  /^(auto|bool|void|(un)?signed|dim3|FILE|\w+_t|__m\d+[id]?|(u?(char|short|int|long|longlong)|float|double)[1-4]?)$/;
const CONSTANT = /^(true|false|NULL|nullptr|threadIdx|blockIdx|blockDim|gridDim|warpSize)$/;

interface State {
  inComment: boolean;
  /** For each open bracket, the indentation of the line that its statement began on. */
  open: number[];
  /** That of the current line, or of the line on which a bracket that it closes was opened. */
  base: number;
  /** The last token. After `)`, `else` or `do`, the next line is a body without braces. */
  last: string;
}

const find = (keywords: Keyword[], word: string): Keyword | undefined =>
  keywords.find((keyword) => keyword.word === word);

function skipComment(stream: StringStream, state: State): string {
  state.inComment = !stream.match(/.*?\*\//);
  if (state.inComment) stream.skipToEnd();
  return "comment";
}

function wordStyle(word: string, keywords: Keyword[]): string | null {
  if (KEYWORDS.has(word)) return "keyword";
  if (TYPE.test(word)) return "typeName";
  if (CONSTANT.test(word)) return "atom";
  const keyword = find(keywords, word);
  return keyword ? (keyword.operand ? "atom" : "keyword") : null;
}

function code(stream: StringStream, state: State, keywords: Keyword[]): string | null {
  if (stream.pos === stream.string.search(/\S/) && stream.match(/#\s*(include\s*<[^>]*>|\w*)/)) return "meta";
  if (stream.match(/"(\\.|[^"\\])*"?|'(\\.|[^'\\])*'/)) return "string";
  if (stream.match(/\.?\d([eEpP][+-]|[\w.'])*/)) return "number";
  if (stream.match(WORD)) return wordStyle(stream.current(), keywords);
  const character = stream.next() ?? " ";
  if ("([{".includes(character)) state.open.push(state.base);
  else if (")]}".includes(character)) state.base = state.open.pop() ?? 0;
  return null;
}

export const c: Dialect = {
  word: WORD,
  comment: /\/\/.*/,
  prose: /\/\/.*|\/\*[\s\S]*?(\*\/|$)|"(\\.|[^"\\\n])*"|#\s*(include.*|\w+)/g,
  reserved: [
    ...KEYWORDS,
    ..."auto bool char double false float int long short true unsigned void".split(" "),
  ],
  spell: (name) => name,
  find,
  support: (keywords) => [
    StreamLanguage.define<State>({
      languageData: {
        commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
        indentOnInput: /^\s*[{}]$/,
      },
      startState: () => ({ inComment: false, open: [], base: 0, last: "" }),
      token(stream, state): string | null {
        if (stream.sol()) state.base = stream.indentation();
        if (state.inComment || stream.match("/*")) return skipComment(stream, state);
        if (stream.match(/\/\/.*/)) return "comment";
        if (stream.eatSpace()) return null;
        const style = code(stream, state, keywords);
        state.last = /^\s*#/.test(stream.string) ? "" : stream.current();
        return style;
      },
      indent({ inComment, open, base, last }, after): number | null {
        if (inComment) return null;
        const outer = open.at(-1);
        if (/^[)\]}]/.test(after)) return outer ?? 0;
        if (/^(\)|else|do)$/.test(last)) return base + (after.startsWith("{") ? 0 : INDENT);
        if (outer === undefined) return 0;
        // A statement that is indented less than ours would be keeps the author's own width.
        return base > outer ? Math.min(base, outer + INDENT) : outer + INDENT;
      },
    }),
    indentUnit.of(" ".repeat(INDENT)),
    indentOnInput(),
    // Long lines wrap, so that the notes at their right are in sight and never lie over code.
    EditorView.lineWrapping,
  ],
};
