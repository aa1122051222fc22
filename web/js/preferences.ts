// Language and theme: what the link says, else what the user chose, else what the browser prefers.

import { LANGUAGES } from "./languages";
import { parameterOf } from "./link";
import { recall, remember } from "./storage";

type Key = "lang" | "theme";

const THEMES = ["light", "dark"];
export const dark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

/** Turns one of the browser's language tags into a name like ours: zh-HK becomes zh-Hant. */
function languageOfTag(tag: string): string {
  if (!/^(zh|en)\b/i.test(tag)) return "";
  const { language, script } = new Intl.Locale(tag).maximize();
  return language === "zh" ? `zh-${script}` : language;
}

/** The first wish that is among the `known` values. The last of the `fallbacks` must be one of them. */
function pick(key: Key, known: string[], fallbacks: string[]): string {
  const wishes = [parameterOf(location.hash, key), recall(key), ...fallbacks];
  const granted = wishes.map((wish) => known.find((name) => name.toLowerCase() === wish?.toLowerCase()));
  return granted.find(Boolean) as string;
}

/** Sets the document's theme and language, and returns the language. */
export function applyPreferences(): string {
  root.dataset.theme = pick("theme", THEMES, [dark.matches ? "dark" : "light"]);
  root.lang = pick("lang", LANGUAGES, [...navigator.languages.map(languageOfTag), "en"]);
  return root.lang;
}

export function chooseLanguage(language: string): void {
  remember("lang", language);
  root.lang = language;
}

export function toggleTheme(): string {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  remember("theme", root.dataset.theme);
  return root.dataset.theme;
}
