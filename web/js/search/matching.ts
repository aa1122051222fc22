// Finds and ranks entries, for the search box and the glossary alike.
//
// A text is first folded to plain words, so that letter case, full-width forms, accents, punctuation and the choice
// of Simplified or Traditional characters make no difference. A Latin word then matches at the start of a word,
// whatever its ending. Chinese has no spaces, so a run of its characters matches anywhere.

/** Something that can be found. Each list holds its texts in every language. */
export interface Findable {
  names: string[];
  /** Its other names, and the topics that it covers. They count for a little less. */
  keywords: string[];
  /** What is said about it. A match here comes last. */
  prose: string[];
}

/** From a Traditional character to its Simplified form. */
export type Simplified = Record<string, string>;

export interface Match<Entry> {
  entry: Entry;
  score: number;
}

/** A text, folded. */
interface Phrase {
  /** The words without their endings. */
  stems: string[];
  /** The whole words, each after a space. */
  spaced: string;
  /** The whole words with nothing between them, so that `cray1` is `Cray-1`. */
  joined: string;
}

interface Prepared<Entry> {
  entry: Entry;
  names: Phrase[];
  keywords: Phrase[];
  /** The names and the keywords as one text, and then with the prose too. */
  headings: Phrase;
  everything: Phrase;
}

const HAN = /\p{Script=Han}/u;
const WORD = /\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu;
const SMALL_WORDS = ["a", "an", "and", "at", "in", "is", "of", "on", "the", "with"];

/** The least score of each kind of match. The more of the longer text that the shorter covers, the more is added. */
const SCORES = { same: 100, start: 60, within: 45, around: 20, mentioned: 10, coverage: 25 };
const KEYWORD_WEIGHT = 0.85;

function wordsOf(text: string, simplified: Simplified): string[] {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|['’]s\b/gu, "");
  const folded = Array.from(plain, (character) => simplified[character] ?? character).join("");
  // The last step makes `vectorization` one with `vectorisation`.
  const words = folded.replaceAll("iz", "is").match(WORD) ?? [];
  const telling = words.filter((word) => !SMALL_WORDS.includes(word));
  return telling.length > 0 ? telling : words;
}

/** Takes off a common English ending, unless too little would be left. */
function stemOf(word: string): string {
  const [, long, short] = /^(.{4,}?)(?:ing|es|ed|e|s)$|^(.{3})s$/.exec(word) ?? [];
  return long ?? short ?? word;
}

function phraseOf(text: string, simplified: Simplified): Phrase {
  const words = wordsOf(text, simplified);
  return { stems: words.map(stemOf), spaced: ` ${words.join(" ")}`, joined: words.join("") };
}

/** Whether the text has this, at least as the start of a word. */
function hasWord(text: Phrase, stem: string): boolean {
  return text.spaced.includes(HAN.test(stem) ? stem : ` ${stem}`);
}

function isWithin(query: Phrase, text: Phrase): boolean {
  return query.stems.every((stem) => hasWord(text, stem));
}

/** Whether the query holds the whole name and more, as 链接技术 holds 链接. */
function isAround(query: Phrase, name: Phrase): boolean {
  const isHeld = (stem: string): boolean =>
    HAN.test(stem) ? query.spaced.includes(stem) : query.stems.includes(stem);
  return name.joined.length > 1 && name.stems.every(isHeld);
}

function scoreOfName(query: Phrase, name: Phrase): number {
  if (query.joined === name.joined || query.stems.join() === name.stems.join()) return SCORES.same;
  const lengths = [query.joined.length, name.joined.length];
  const covered = (SCORES.coverage * Math.min(...lengths)) / Math.max(...lengths);
  if (name.joined.startsWith(query.joined)) return SCORES.start + covered;
  if (isWithin(query, name)) return SCORES.within + covered;
  if (isAround(query, name)) return SCORES.around + covered;
  return 0;
}

/** The words may be spread over an entry, as those of `gpu scan` are over an example's name and its lab's. */
function scoreOfWhole(query: Phrase, { headings, everything }: Prepared<unknown>): number {
  if (!isWithin(query, everything)) return 0;
  return query.stems.some((stem) => hasWord(headings, stem)) ? SCORES.within : SCORES.mentioned;
}

function scoreOf(query: Phrase, entry: Prepared<unknown>): number {
  const { names, keywords } = entry;
  return Math.max(
    ...names.map((name) => scoreOfName(query, name)),
    ...keywords.map((keyword) => KEYWORD_WEIGHT * scoreOfName(query, keyword)),
    scoreOfWhole(query, entry),
  );
}

/** Returns a function that lists what a query finds. The best comes first, and equals keep their order. */
export function finder<Entry extends Findable>(
  entries: Entry[],
  simplified: Simplified,
): (query: string) => Match<Entry>[] {
  const phrase = (text: string): Phrase => phraseOf(text, simplified);
  const prepared = entries.map((entry) => ({
    entry,
    names: entry.names.map(phrase),
    keywords: entry.keywords.map(phrase),
    headings: phrase([...entry.names, ...entry.keywords].join(" ")),
    everything: phrase([...entry.names, ...entry.keywords, ...entry.prose].join(" ")),
  }));
  return (text) => {
    const query = phrase(text);
    if (query.stems.length === 0) return [];
    const scored = prepared.map((each) => ({ entry: each.entry, score: scoreOf(query, each) }));
    return scored.filter(({ score }) => score > 0).sort((one, other) => other.score - one.score);
  };
}
