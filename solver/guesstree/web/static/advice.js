// The solver's side of Solve: the move, the words left and the other good guesses.

import { Enquiry, hasEngine, settle } from "./api.js";
import { restLabel } from "./board.js";
import { DOUBLE_TAP_MS, byId, element, enable, fill } from "./dom.js";
import { Refusal } from "./failure.js";
import { offer } from "./games.js";
import { waitingIn } from "./rows.js";
import { splitFigure, word } from "./splits.js";
import { counted, number, percent, sentence } from "./text.js";
import { likelyWords, obscureOnes, wordsCard } from "./words.js";

/** With a higher chance of winning, lost games do not show in a guess's figure. */
const NEARLY_SURE = 0.9995;
const NONE_IN_NEW_TREE = "The tree's words have changed, and none of the new ones fits these rows.";

const [move, go, outlook, words, ranking] = ["move", "go", "outlook", "words", "ranking"].map(
  (name) => byId(`solve-${name}`),
);
const enquiry = new Enquiry(byId("solve-failure"), move, outlook, words, ranking);

let enabling;
/** The move that is advised for the rows on show, once it is known. */
let advised = null;

export const advisedMove = () => advised;

/** `clue` is the clues, spelled. The move shows as soon as it is known, and the ranking follows. */
export function showAdvice(game, clue, { ending, onPick, onRefusal }) {
  const [fields, lost] = [{ ...game.fields, clue }, clue.length >= game.maxGuesses];
  const started = performance.now();
  clearAdvice(element("p.eyebrow", {}, "Searching…"));
  offerButton("I played this", null);
  enquiry.run(game, async (ask) => {
    const advice = await ask("next", fields).catch((failure) => {
      if (game.hasOtherWords && failure.kind === "no_fit") throw new Refusal(NONE_IN_NEW_TREE);
      onRefusal(failure);
      throw failure;
    });
    const pick = lost ? null : onPick;
    const left = `${number(advice.remaining - (advice.obscure ?? 0))} left`;
    const standing = game.boards > 1 ? `Guess ${clue.length + 1} of ${game.maxGuesses}` : left;
    const play = headline(`${standing} · play`, word(advice.guess, game));
    advised = lost ? null : advice.guess;
    settle(move, lost ? headline("Out of guesses", "Lost") : play);
    const action = lost ? ending : ["I played this", () => onPick(advice.guess)];
    const wait = clue.length ? started + DOUBLE_TAP_MS - performance.now() : 0;
    enabling = setTimeout(() => offerButton(...action), wait);
    settle(outlook, outlookCard(advice, game, lost));
    settle(words, wordsCard(advice, fields, game, pick));
    if (advice.remaining === 1 || lost) return fill(ranking);
    const later = withTree(fields, advice.tree);
    fill(ranking, rankingCard((await ask("suggest", later)).splits, game, onPick));
    if (!advice.tree || !hasEngine) return;
    // The device has looked the move up by itself. Only the engine knows of traps.
    const { warning } = await ask("next", later, { inFull: true });
    if (warning) fill(outlook, outlookCard({ ...advice, warning }, game, lost));
  });
}

/** The engine follows a tree that was added to the site only if it is asked to. */
function withTree(fields, name) {
  const isAdded = offer.trees.some((tree) => tree.name === name && !tree.shipped);
  return isAdded && hasEngine && !fields.used ? { tree: name, clue: fields.clue } : fields;
}

/** While a row waits for its colours. `onClose` is told if the row `won`. */
export function showOpenRow(game, row, onClose) {
  const waiting = waitingIn(row, game);
  const shortcut = (text, onclick) => element("button", { onclick }, text);
  const grey = restLabel(row.patterns[0], game);
  const shortcuts = [
    shortcut("That was it", () => onClose({ won: true })),
    waiting.length > 0 && grey && shortcut(grey, () => onClose()),
  ];
  const verb = game.feedback ? "mark" : "colour";
  const left = waiting.length ? `${counted(waiting.length, "board")} to ${verb}` : `All ${verb}ed`;
  clearAdvice(
    game.boards > 1 ? headline(left, word(row.guess, game)) : element("div.buttons", {}, shortcuts),
  );
  offerButton("Done", waiting.length ? null : () => onClose());
}

/**
 * `ending` is the text and the action of the button that follows a game. The win shows at once, and
 * is taken back if the solver finds that an earlier row rules its word out.
 */
export function showWin(game, rows, clue, { ending, onRefusal }) {
  const late = rows.length > game.maxGuesses;
  const how = late ? `Out of guesses: found in ${rows.length}` : `Solved in ${rows.length}`;
  const winner = word(rows.at(-1).guess, game);
  clearAdvice();
  offerButton(...ending);
  enquiry.run(game, (ask) =>
    ask("next", { ...game.fields, clue }).catch((failure) => {
      if (!(hasEngine ? failure instanceof Refusal : blamesEarlierRow(failure, clue, game))) return;
      settle(move, headline("A row does not fit", winner));
      offerButton(ending[0], null);
      onRefusal(failure);
      throw failure;
    }),
  );
  settle(move, headline(how, winner));
}

/** The lighter site also refuses a win by an unlisted word, or by an equation in another order. */
function blamesEarlierRow(failure, clue, game) {
  failure.clue = clue.slice(0, -1).find((earlier) => failure.message.includes(earlier));
  return Boolean(failure.clue) && !game.alphabet.includes("=");
}

/** Say why there is no advice, and offer the way on. */
export function showInstead(message, ending) {
  clearAdvice();
  enquiry.refuse(message);
  offerButton(...ending);
}

/** The cards' room is kept, or a page that is scrolled would jump under the finger. */
function clearAdvice(bar) {
  const cards = outlook.parentNode;
  const inView = innerHeight - cards.getBoundingClientRect().top;
  cards.style.minHeight = scrollY > 0 ? `${Math.max(0, inView)}px` : "";
  advised = null;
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

const headline = (eyebrow, text) => [
  element("h3.eyebrow", {}, eyebrow),
  element("p.move", {}, text),
];

function outlookCard(advice, game, lost) {
  const chance = advice.win_chance ?? advice.win_estimate;
  const about = advice.win_chance == null ? "about " : "";
  const odds =
    chance === 1 && !about
      ? "You are sure to win."
      : `The chance of winning is ${about}${percent(chance)}.`;
  const likely = likelyWords(advice, game);
  const expected = advice.remaining > 1 && advice.expected;
  const facts = [
    sourceOf(advice, game),
    expected && `Expect ${advice.expected.toFixed(2)} guesses, counting this one.`,
    chance != null && (advice.remaining > 1 || !chance) && odds,
  ];
  return element(
    "div.card",
    {},
    element("p", {}, element("strong", {}, `${likely} left`), obscureOnes(advice)),
    !lost && element("p.note", {}, facts.filter(Boolean).join(" ")),
    advice.warning && element("p", {}, advice.warning),
    advice.widened &&
      element("p.note", {}, "No listed answer fits, so the search was widened to rarer words."),
  );
}

function sourceOf({ guess, source, strategy, proved }, game) {
  if (game.fields.opener?.split(",").includes(guess)) return "From your opening.";
  if (source === "tree") return `From the ${strategy} tree.`;
  if (proved) return strategy === "safest" ? "Proved the safest." : "Proved the best.";
  if (source === "entropy") {
    const why = hasEngine ? "The full solver could not be loaded" : "No tree has this position";
    return `${why}, so this is ranked on this device by entropy.`;
  }
  return strategy === "search" ? "The best found, not proved." : `Ranked live by ${strategy}.`;
}

function rankingCard(splits, game, onPick) {
  if (!splits.length) return null;
  const stripes = `${sentence(game.noun)}s in one stripe show the same ${game.rule.noun}.`;
  const items = splits.map((split) => element("li", {}, splitFigure(split, game, onPick)));
  const hasPenalty = splits.some((split) => split.win_chance > 0 && split.win_chance < NEARLY_SURE);
  return element(
    "div.card.stack",
    {},
    element(
      "div",
      {},
      element("h3", {}, "Good guesses"),
      element("p.note", {}, `${stripes} Finer is better.`),
      hasPenalty && element("p.note", {}, "The guesses here include a penalty for a lost game."),
    ),
    element("ol.ruled", {}, items),
  );
}
