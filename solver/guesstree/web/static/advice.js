// The solver's side of Solve: the move, the words left and the other good guesses.

import { Enquiry, settle } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { link } from "./memory.js";
import { splitFigure, word } from "./splits.js";
import { counted, percent } from "./text.js";

const [move, words, ranking] = ["move", "words", "ranking"].map((name) => byId(`solve-${name}`));
const enquiry = new Enquiry(byId("solve-failure"), move, words, ranking);

/** `clue` is the clues, spelled. The move shows as soon as it is known, and the ranking follows. */
export function showAdvice(game, clue, onPick) {
  const fields = { ...game.fields, clue };
  enquiry.run(async (ask) => {
    const advice = await ask("next", fields);
    if (advice.solved) {
      fill(move, solvedCard(advice, game, fields));
      return [words, ranking].forEach((region) => fill(region));
    }
    settle(move, moveCard(advice, game, onPick));
    settle(words, advice.remaining > 1 && advice.candidates && wordsCard(advice, game, onPick));
    if (advice.remaining === 1) return fill(ranking);
    const { splits } = await ask("suggest", fields);
    fill(ranking, rankingCard(splits, game, onPick));
  });
}

function moveCard(advice, game, onPick) {
  const chance = advice.win_chance ?? advice.win_estimate;
  const odds =
    chance > 0 &&
    chance < 1 &&
    ` The chance of winning is ${advice.win_chance ? "" : "about "}${percent(chance)}.`;
  const expected =
    advice.remaining > 1 &&
    advice.expected &&
    ` Expect ${advice.expected.toFixed(2)} guesses, counting this one.`;
  return card(
    "Play",
    word(advice.guess, game),
    element("button.primary", { onclick: () => onPick(advice.guess) }, "I played this"),
    element("p", {}, element("strong", {}, `${counted(advice.remaining, "word")} left`)),
    element("p.note", {}, sourceOf(advice), expected, odds),
    advice.warning && element("p", {}, advice.warning),
    advice.widened &&
      element("p.note", {}, "No listed answer fits, so the search was widened to rarer words."),
  );
}

function sourceOf({ source, strategy, proved }) {
  if (source === "tree") return `From the ${strategy} tree.`;
  if (proved) return "Proved the best.";
  return strategy === "search" ? "The best found, not proved." : `Ranked live by ${strategy}.`;
}

function solvedCard(advice, game, fields) {
  return card(
    `Solved in ${fields.clue.length}`,
    word(advice.candidates[0], game),
    element("a.button.primary", { href: link({ view: "review", ...fields }) }, "Review this game"),
  );
}

function card(eyebrow, headline, action, ...lines) {
  const heading = element(
    "div",
    {},
    element("h3.eyebrow", {}, eyebrow),
    element("p.move", {}, headline),
  );
  return element("div.card", {}, element("div.spread", {}, heading, action), lines);
}

function wordsCard(advice, game, onPick) {
  const chips = Object.keys(advice.chances).map((each) => element("li", {}, word(each, game, onPick)));
  return element(
    "div.card.stack",
    {},
    element("h3", {}, "Words left"),
    element("ul.chips", {}, chips),
  );
}

function rankingCard(splits, game, onPick) {
  const items = splits.map((split) => element("li", {}, splitFigure(split, game, onPick)));
  return element(
    "div.card.stack",
    {},
    element(
      "div",
      {},
      element("h3", {}, "Good guesses"),
      element("p.note", {}, "Words in one stripe show the same colours. Finer is better."),
    ),
    element("ol.ruled", {}, items),
  );
}
