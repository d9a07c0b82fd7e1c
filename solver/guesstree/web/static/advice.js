// The solver's side of Solve: the move, the words left and the other good guesses.

import { Enquiry, isSite, settle } from "./api.js";
import { DOUBLE_TAP_MS, byId, element, enable, fill } from "./dom.js";
import { link } from "./memory.js";
import { splitFigure, word } from "./splits.js";
import { counted, number, percent } from "./text.js";

const [move, go, outlook, words, ranking] = ["move", "go", "outlook", "words", "ranking"].map(
  (name) => byId(`solve-${name}`),
);
const enquiry = new Enquiry(byId("solve-failure"), move, outlook, words, ranking);

let enabling;

/** `clue` is the clues, spelled. The move shows as soon as it is known, and the ranking follows. */
export function showAdvice(game, clue, { onPick, onRefusal }) {
  const [fields, lost] = [{ ...game.fields, clue }, clue.length >= game.maxGuesses];
  const started = performance.now();
  if (move.querySelector("button")) fill(move);
  offerButton("I played this", null);
  enquiry.run(game, async (ask) => {
    const advice = await ask("next", fields).catch((failure) => {
      onRefusal(failure.message);
      throw failure;
    });
    const pick = lost ? null : onPick;
    const left = `${number(advice.remaining - (advice.obscure ?? 0))} left`;
    const play = headline(`${left} · play`, word(advice.guess, game));
    settle(move, lost ? headline("Out of guesses", "Lost") : play);
    const action = lost ? reviewing(game, clue) : ["I played this", () => onPick(advice.guess)];
    const wait = clue.length ? started + DOUBLE_TAP_MS - performance.now() : 0;
    enabling = setTimeout(() => offerButton(...action), wait);
    settle(outlook, outlookCard(advice, game, lost));
    settle(words, advice.boards ? boardsCard(advice, game, pick) : wordsCard(advice, game, pick));
    if (advice.remaining === 1 || lost) return fill(ranking);
    fill(ranking, rankingCard((await ask("suggest", fields)).splits, game, onPick));
  });
}

/** While a row waits for its colours. `onClose` is told if the row `won`. */
export function showOpenRow(game, touched, onClose) {
  const shortcut = (text, onclick) => element("button", { onclick }, text);
  clearAdvice(
    element(
      "div.buttons",
      {},
      game.boards === 1 && shortcut("That was it", () => onClose({ won: true })),
      !touched && shortcut("All grey", () => onClose()),
    ),
  );
  offerButton("Done", touched ? () => onClose() : null);
}

export function showWin(game, rows, clue) {
  const late = rows.length > game.maxGuesses;
  const how = late ? `Out of guesses: found in ${rows.length}` : `Solved in ${rows.length}`;
  clearAdvice(headline(how, word(rows.at(-1).guess, game)));
  offerButton(...reviewing(game, clue));
}

function clearAdvice(bar) {
  enquiry.cancel();
  fill(move, bar);
  for (const region of [outlook, words, ranking]) fill(region);
}

/** The one main button keeps its place, whatever it does. Without an action it is disabled. */
function offerButton(text, action) {
  clearTimeout(enabling);
  fill(go, text).onclick = action;
  enable(go, Boolean(action));
}

function reviewing(game, clue) {
  if (isSite) return ["New game", () => byId("solve-clear").click()];
  const review = () => {
    history.pushState(null, "", link({ view: "review", ...game.fields, used: null, clue }));
    dispatchEvent(new PopStateEvent("popstate"));
  };
  return ["Review it", review];
}

const headline = (eyebrow, text) => [
  element("h3.eyebrow", {}, eyebrow),
  element("p.move", {}, text),
];

const likelyWords = ({ remaining, obscure = 0 }) =>
  counted(remaining - obscure, obscure ? "likely word" : "word");

const obscureOnes = ({ obscure }) => (obscure ? `, and ${counted(obscure, "obscure one")}` : "");

function outlookCard(advice, game, lost) {
  const chance = advice.win_chance ?? advice.win_estimate;
  const about = advice.win_chance == null ? "about " : "";
  const odds =
    chance === 1 && !about
      ? "You are sure to win."
      : `The chance of winning is ${about}${percent(chance)}.`;
  const expected = advice.remaining > 1 && advice.expected;
  const facts = [
    sourceOf(advice, game),
    expected && `Expect ${advice.expected.toFixed(2)} guesses, counting this one.`,
    chance != null && (advice.remaining > 1 || !chance) && odds,
  ];
  return element(
    "div.card",
    {},
    element("p", {}, element("strong", {}, `${likelyWords(advice)} left`), obscureOnes(advice)),
    !lost && element("p.note", {}, facts.filter(Boolean).join(" ")),
    advice.warning && element("p", {}, advice.warning),
    advice.widened &&
      element("p.note", {}, "No listed answer fits, so the search was widened to rarer words."),
  );
}

function sourceOf({ guess, source, strategy, proved, core_proved }, game) {
  if (game.fields.opener?.split(",").includes(guess)) return "From your opening.";
  if (source === "tree") return `From the ${strategy} tree.`;
  if (proved) return strategy === "safest" ? "Proved the safest." : "Proved the best.";
  if (core_proved) return "Proved the best without the rarest words.";
  if (isSite) return strategy && "Off the trees, so ranked on this device by entropy.";
  return strategy === "search" ? "The best found, not proved." : `Ranked live by ${strategy}.`;
}

const chips = (items) =>
  element(
    "ul.chips",
    {},
    items.map((item) => element("li", {}, item)),
  );

function chanceChips(chances, game, onPick) {
  const likeliestFirst = Object.entries(chances).sort((a, b) => b[1] - a[1]);
  return chips(likeliestFirst.map(([each, chance]) => word(each, game, onPick, percent(chance))));
}

function wordsCard({ remaining, likely, chances }, game, onPick) {
  if (!likely || (onPick && remaining < 2)) return null;
  const obscure = Object.entries(chances ?? {}).filter(([each]) => !Object.hasOwn(likely, each));
  return element(
    "div.card.stack",
    {},
    element("h3", {}, "Words left"),
    chanceChips(likely, game, onPick),
    obscure.length > 0 && [
      element("p.note", {}, "Obscure words that fit too:"),
      chanceChips(Object.fromEntries(obscure), game, onPick),
    ],
  );
}

function boardsCard({ boards }, game, onPick) {
  const item = (board, at) =>
    !board.solved &&
    element(
      "li.turn",
      {},
      element("p.note", {}, `Board ${at + 1}: ${likelyWords(board)}${obscureOnes(board)}`),
      board.likely && chanceChips(board.likely, game, onPick),
    );
  return element(
    "div.card.stack",
    {},
    element("h3", {}, "Words left"),
    element("ol.ruled", {}, boards.map(item)),
  );
}

function rankingCard(splits, game, onPick) {
  if (!splits.length) return null;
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
