// Turns a lab's state into a question.

import { type Child, el, fill } from "../companion/elements";
import { labOf } from "../engines";
import type { OwnQuestion } from "../types";
import { basket, setBasket } from "./basket";
import { attempt, button, copyButton, heading, labelled, problem, styled } from "./dom";
import { keptField } from "./kept";
import { labFrame } from "./question";
import { ask } from "./remote";
import { labTitle, say } from "./words";

const TOLERANCES = [0, 0.001, 0.01, 0.02, 0.05, 0.1];
/** The first of these that a lab has is chosen to begin with. */
const USUAL = "distance occupancy blocked routing_steps cycles speedup output divergent_warps stdout".split(
  " ",
);

export async function authorView(from: string): Promise<Child[]> {
  const link = from.slice(Math.max(0, from.indexOf("#"))).replace(/&(lang|theme|embed)=[^&]*/g, "");
  const top = heading(say("author.name"), say("author.lead", { lab: labTitle(labOf(link)) }));
  const { results, problems } = await ask("askable", link);
  if (!results.length) return [top, ...(problems.length ? problems : [say("author.nothing")]).map(problem)];

  const text = el("textarea", { name: "text", rows: "4" });
  const options = results.map(([path, value]) => el("option", { value: path }, `${path} = ${value}`));
  const result = el("select", { name: "result" }, ...options);
  const has = (wanted: string): boolean => results.some(([path]) => path === wanted);
  result.value = USUAL.find(has) ?? result.value;
  const shares = TOLERANCES.map((share) => el("option", { value: String(share) }, `${share * 100}%`));
  const tolerance = el(
    "select",
    { name: "tolerance" },
    el("option", { value: "" }, say("author.usual")),
    ...shares,
  );
  const status = el("div.ex-status");

  function question(): OwnQuestion {
    if (!text.value.trim()) throw new Error(say("author.no-text"));
    return {
      link,
      result: result.value,
      text: text.value,
      tolerance: tolerance.value ? +tolerance.value : null,
    };
  }
  const alone = async (): Promise<string> => ask("link", { questions: [question()] });
  const go = (target: () => Promise<string>) => () =>
    attempt(status, async () => {
      location.hash = styled(await target());
    });
  const collect = async (): Promise<string> => {
    // A second press must not add the question again.
    const added = JSON.stringify(question());
    setBasket([...basket().filter((item) => JSON.stringify(item) !== added), question()]);
    return "#/exercises";
  };
  text.addEventListener("input", () => fill(status));

  const form = el(
    "section.ex-card.ex-form",
    {},
    keptField(`wording.${labOf(link)}`, say("author.text"), text),
    el(
      "div.ex-row",
      {},
      labelled(say("author.result"), result),
      labelled(say("author.tolerance"), tolerance),
    ),
    el(
      "div.ex-row",
      {},
      button(say("author.open"), go(alone), true),
      copyButton(say("share.copy-link"), status, alone),
      button(say("author.add"), go(collect)),
    ),
    status,
  );
  const ready = (await ask("entries")).filter(({ lab }) => lab === labOf(link));
  const links = ready.map(({ id, title }) => el("a", { href: styled(`#/exercises?v=1&q=${id}`) }, title));
  const others = links.length > 0 && el("p.ex-row", {}, say("author.ready"), ...links);
  return [top, others, form, el("p.ex-hint", {}, say("author.preview")), labFrame(link)];
}
