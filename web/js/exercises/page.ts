// The page `#/exercises`: the masthead, and whichever view the address names.

import { followAddress, fullAddress, knownAddress, linked, visit } from "../address";
import { type Child, el, fill, withParameters } from "../companion/elements";
import { languageChoice, masthead, themeButton } from "../companion/masthead";
import { keepWelcome } from "../companion/welcome";
import type { Companion } from "../engines";
import { divertPastes } from "../paste";
import { applyPreferences } from "../preferences";
import { authorView } from "./author";
import { catalogueView } from "./catalogue";
import { attempt, button, problem } from "./dom";
import { keepVisitOverReloads } from "./reload";
import { ask } from "./remote";
import { sheetView } from "./sheet";
import { loadWords, say } from "./words";

function header(redraw: () => void): HTMLElement {
  const refuse = (): void => document.querySelector("main")?.prepend(problem(say("offline")));
  const translate = (): void => {
    // After quick typing, writes to the address are put off, and the redraw would find the old language there.
    const lang = (language as HTMLSelectElement).value;
    history.replaceState(history.state, "", fullAddress(withParameters(location.hash, { lang })));
    redraw();
  };
  const language = languageChoice(say("view.field.lang"), loadWords, translate, refuse);
  return masthead("#/exercises", language, themeButton(say("shell.theme")));
}

async function view(): Promise<Child[]> {
  const from = linked("from");
  if (from) return authorView(from);
  if (!linked("q") && linked("lab")) return catalogueView(linked("lab"));
  // The user may have gone elsewhere by the time that the link has been read.
  const visitName = visit();
  const sheet = await ask("read", location.hash);
  return sheet.questions.length ? sheetView(sheet, linked("view"), visitName) : catalogueView();
}

export const start: Companion["start"] = async (root) => {
  keepVisitOverReloads();
  keepWelcome();
  document.head.append(el("style", {}, EXERCISES_STYLES));
  divertPastes((field, value) => Object.assign(field, { value }).dispatchEvent(new Event("input")));
  let latest = 0;
  const draw = async (): Promise<void> => {
    const turn = ++latest;
    followAddress();
    root.querySelector("main")?.setAttribute("aria-busy", "true");
    const language = applyPreferences();
    // Starts the worker's downloads beside the words'.
    ask("entries").catch(() => {});
    await loadWords(language);
    document.title = `${say("name")} · Lockstep`;
    const main = el("main.ex");
    await attempt(main, async () => fill(main, ...(await view())));
    if (!main.querySelector("h1")) {
      main.prepend(el("h1", {}, say("name")));
      main.append(el("p", {}, button(say("retry"), draw)));
    }
    main.append(el("p.ex-honest", {}, say("honest")));
    if (turn === latest) fill(root, linked("embed") !== "1" && header(draw), main);
  };
  // A page that starts afresh either gets its words, or says that it could not.
  const follow = (): Promise<void> =>
    draw().then(
      () => scrollTo(0, 0),
      () => location.reload(),
    );
  addEventListener("hashchange", follow);
  // A link to the very address that is shown starts a new visit too, but changes no hash.
  addEventListener("popstate", () => {
    if (location.hash === knownAddress()) void follow();
  });
  // Paper is white, whatever the theme.
  addEventListener("beforeprint", () => {
    document.documentElement.dataset.theme = "light";
  });
  addEventListener("afterprint", applyPreferences);
  await draw();
};
