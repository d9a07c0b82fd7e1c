// From settings to a game, which is the rules to play by. Settings are the fields of a request.

import { hasEngine, query } from "./api.js";
import { preferences, preferred } from "./preferences.js";
import { fold } from "./text.js";

/** The settings that an address holds. Of the past answers it has only a mark. */
const NAMES = [
  "puzzle",
  "tree",
  "answers",
  "length",
  "mode",
  "strategy",
  "opener",
  "boards",
  "adversary",
  "first_letter",
  "loss_cost",
];
const DUEL_GUESSES = 20;
/** The feedback of any game that names no other. */
const COLOURS = "colours";

/** The solver's reply to `options`. */
export const offer = {};

/** On the static site, a tree for a built-in list serves that list, and is no list by itself. */
export const ownTrees = () => offer.trees.filter((tree) => !tree.shipped && !tree.of_list);

export const lengthsOf = (name) =>
  offer.lists.filter((list) => list.name === name).map((list) => list.length);

const puzzleNamed = (wanted) => offer.puzzles.find(({ name }) => name === wanted);

const ruleNamed = (wanted = COLOURS) => offer.feedbacks.find(({ name }) => name === wanted);

/** The puzzles that can be played here. The lighter site has one board, in Wordle's colours. */
export const puzzles = () =>
  offer.puzzles.filter(
    ({ feedback, boards, adversary }) =>
      hasEngine || (feedback === COLOURS && boards === 1 && !adversary),
  );

/** The change of settings that picks a puzzle. Only one with other feedback keeps its name. */
export function settingsOfPuzzle(name) {
  const { feedback, answers, length, boards, adversary } = puzzleNamed(name);
  const puzzle = feedback === COLOURS ? null : name;
  return { puzzle, tree: null, answers: answers ?? "likely", length, boards, adversary };
}

/** The puzzle that a game is, if it is one of those on offer. */
export function puzzleOf({ settings, length, boards }) {
  const own = ["answers", "likely"].includes(settings.answers) ? null : settings.answers;
  const isLike = (each) =>
    each.feedback === COLOURS &&
    each.adversary === Boolean(settings.adversary) &&
    `${[each.answers, each.length, each.boards]}` === `${[own, length, boards]}`;
  return settings.tree ? undefined : (puzzleNamed(settings.puzzle) ?? offer.puzzles.find(isLike));
}

export const isMissing = ({ tree }) =>
  Boolean(tree) && !offer.trees.some(({ name }) => name === tree);

/**
 * The nearest settings that make a game. With no list named, or for a tree that is missing, an own
 * tree comes before `likely`.
 */
export function tidied(given) {
  const isNamed = puzzles().some(({ name }) => name === given.puzzle);
  const { puzzle, ...ofPuzzle } = isNamed ? settingsOfPuzzle(given.puzzle) : {};
  const wanted = { ...ofPuzzle, ...withValues(given) };
  // A puzzle's own list, such as its codes, is not among the others.
  const fixed = puzzle && puzzleNamed(puzzle).answers && ofPuzzle;
  const named = offer.trees.find(({ name }) => name === wanted.tree);
  const hasLength = ({ length }) => length === Number(wanted.length ?? length);
  const other = wanted.tree && ownTrees().find(hasLength);
  const tree = named || other || (!wanted.answers && ownTrees()[0]) || null;
  const answers = [wanted.answers, "likely", ...offer.answers].find((name) =>
    offer.answers.includes(name),
  );
  const lengths = lengthsOf(answers);
  const usual = answers === "equations" ? lengths.at(-1) : lengths[0];
  const boards = hasEngine ? Math.min(Math.floor(wanted.boards) || 1, 32) : 1;
  const { modes } = ruleNamed(puzzleNamed(puzzle)?.feedback);
  const several = boards > 1 && (!tree || tree.mode === "normal");
  const settings = {
    ...(tree || !answers
      ? { tree: (tree ?? offer.trees[0]).name }
      : {
          puzzle,
          answers: fixed?.answers ?? answers,
          length: fixed?.length ?? lengths.find((each) => each === Number(wanted.length)) ?? usual,
          mode: !several && modes.slice(1).find((mode) => mode === wanted.mode),
          first_letter: hasEngine && !fixed && wanted.first_letter,
        }),
    strategy: offer.strategies.find(({ name, live }) => live && name === wanted.strategy)?.name,
    boards: several && boards,
    adversary: !several && /^(true|1)$/.test(wanted.adversary),
    opener: wanted.opener,
    loss_cost: hasEngine && wanted.loss_cost,
  };
  return withValues(settings);
}

const withValues = (settings) =>
  Object.fromEntries(Object.entries(settings).filter(([, value]) => value));

export const areAlike = (one, other) => query(tidied(one)) === query(tidied(other));

/**
 * The rules that some settings stand for, with the `fields` that go with a request. Unless the
 * settings have past answers of their own, the player's count. `more` are fields to pass on.
 */
export function gameOf(wanted) {
  const settings = tidied(wanted);
  const puzzle = puzzleNamed(settings.puzzle);
  const offered = settings.tree
    ? offer.trees.find(({ name }) => name === settings.tree)
    : offer.lists.find((list) => list.name === settings.answers && list.length === settings.length);
  const { length, alphabet, reading, digest, edition } = offered ?? puzzle;
  const { max_guesses, feedback: ruleName } = puzzle ?? offered;
  const feedback = ruleName === COLOURS ? undefined : ruleName;
  const boards = settings.boards ?? 1;
  const maxGuesses = settings.adversary ? DUEL_GUESSES : max_guesses + boards - 1;
  const dotless = alphabet.includes("ı");
  const layout = { length, boards, maxGuesses, alphabet, reading, dotless, digest, edition };
  if (feedback) layout.feedback = feedback;
  /** Words of another length stay in the settings, for the games that they suit. */
  const suiting = (text) =>
    wordsIn(text, layout)
      .filter((letters) => letters.length === length)
      .map((letters) => letters.join(""));
  // The player's past answers are Wordle's, and say nothing of another puzzle's.
  const used = [...new Set(suiting(wanted.used ?? (feedback ? "" : preferences().used)))].sort();
  const fields = {
    ...settings,
    ...wanted.more,
    feedback,
    opener: suiting(settings.opener).join(",") || undefined,
    used: used.join(",") || undefined,
  };
  return { ...playedIn(layout), settings, fields };
}

/** A layout with its `rule`, and with what a guess and a tile are called. */
function playedIn(layout) {
  const { feedback, alphabet } = layout;
  const isNumeric = !alphabet.some((sign) => /\p{L}/u.test(sign));
  const [noun, unit] = [isNumeric && feedback ? "code" : "word", isNumeric ? "symbol" : "letter"];
  return { ...layout, layout, feedback, rule: ruleNamed(feedback), noun, unit };
}

/** The edition of each tree when this page first showed it. */
const firstEditions = new Map();

/** Whether a tree was edited since the last move in this `layout`, or since the page opened. */
export function isEdited({ settings: { tree }, edition }, layout) {
  if (!firstEditions.has(tree)) firstEditions.set(tree, edition);
  return edition !== (layout?.edition ?? firstEditions.get(tree));
}

/** The settings for rows whose tree is missing: it under a new name, or else the same alphabet. */
function standIn(wanted, { digest, length, alphabet, feedback = COLOURS }) {
  const isAlike = (each) =>
    each.length === length && each.feedback === feedback && `${each.alphabet}` === `${alphabet}`;
  const tree = offer.trees.find((each) => each.digest === digest) ?? ownTrees().find(isAlike);
  const list = offer.lists.findLast(isAlike);
  return (tree || list) && { ...wanted, tree: tree?.name, answers: list?.name };
}

/**
 * The game of a record's state. One that is begun has its own `settings`, and the `layout` of its
 * rows. If nothing on offer can take those rows any more, the game `isGone`, and can only be drawn.
 * If its tree was edited, it `hasNewTree`, and perhaps `hasOtherWords`.
 */
export function gameOfState({ settings, layout }, view) {
  const wanted = settings ?? preferred(view);
  const lacksTree = isMissing(wanted) && wanted.tree;
  const found = lacksTree && layout ? standIn(wanted, layout) : wanted;
  const game = gameOf({ length: layout?.length, ...(found ?? wanted) });
  const hasOtherWords = Boolean(layout?.digest) && layout.digest !== game.digest;
  const isAlike = game.length === layout?.length && game.feedback === layout.feedback;
  const isGone = layout && !(found && isAlike);
  const hasNewTree = !lacksTree && isEdited(game, layout);
  const news = { isGone, lacksTree, hasOtherWords, hasNewTree };
  return { ...game, ...(isGone && playedIn(layout)), ...news };
}

/** Whether rows that were played in this layout make sense in the game. */
export const suits = (game, { length, boards, alphabet, feedback }) =>
  game.length === length &&
  game.boards === boards &&
  game.feedback === feedback &&
  (game.noun === "word" || game.alphabet.length === alphabet.length) &&
  alphabet.filter((letter) => game.alphabet.includes(letter)).length * 2 >
    Math.min(alphabet.length, game.alphabet.length);

/** Each word of a text, as its tiles. */
export const wordsIn = (text = "", layout) =>
  text
    .split(/[\s,;]+/)
    .map((word) => fold(word, layout))
    .filter((letters) => letters.length);

/** What an address says of a game. */
export const addressOf = ({ settings, fields }) => ({
  ...settings,
  opener: fields.opener,
  past: markOf(fields.used),
});

/**
 * A link that has a clue or a setting says the whole game, so that it means the same to everyone.
 * For any other address this is null.
 */
export function settingsIn(address) {
  const given = NAMES.filter((name) => address.has(name)).map((name) => [name, address.get(name)]);
  const [word, patterns] = address.get("clue")?.split(":") ?? [];
  if (!given.length && !word) return null;
  const shown = { length: word && [...word].length, boards: patterns?.split("/").length };
  const answers = address.has("puzzle") ? undefined : "likely";
  return { answers, ...shown, ...Object.fromEntries(given) };
}

/**
 * A linked game is played with the reader's past answers only if they are the sender's. If the
 * sender had others, it `lacksPast`.
 */
export function withSendersPast(settings, address) {
  const mark = address.get("past") ?? undefined;
  if (mark === markOf(gameOf(settings).fields.used)) return settings;
  return { ...settings, used: "", lacksPast: Boolean(mark) };
}

function markOf(used) {
  const mix = (hash, sign) => (Math.imul(hash, 31) + sign.codePointAt(0)) >>> 0;
  return used && [...used].reduce(mix, 0).toString(36);
}
