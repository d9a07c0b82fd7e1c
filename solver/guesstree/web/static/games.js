// From settings to a game. Settings are the fields of a request, with those at their default left out.

import { isSite } from "./api.js";
import { recall } from "./memory.js";
import { fold } from "./text.js";

const NAMES = [
  "tree",
  "answers",
  "length",
  "mode",
  "strategy",
  "opener",
  "boards",
  "adversary",
  "first_letter",
];
const DUEL_GUESSES = 20;

/** The solver's reply to `options`. */
export const offer = {};

export const ownTrees = () => offer.trees.filter((tree) => !tree.shipped);

export const lengthsOf = (name) =>
  offer.lists.filter((list) => list.name === name).map((list) => list.length);

/** What a view starts with: the settings last on show, or else the list for real puzzles. */
export function usualSettings() {
  const kept = recall("settings");
  if (kept && !isMissing(kept)) return tidied(kept);
  return tidied(ownTrees().length ? { tree: ownTrees()[0].name } : { answers: "likely" });
}

export const isMissing = ({ tree }) =>
  Boolean(tree) && !offer.trees.some(({ name }) => name === tree);

/** A link that has a clue or a setting says the whole game, so it means the same to everyone. */
export function settingsIn(address) {
  const given = NAMES.filter((name) => address.has(name)).map((name) => [name, address.get(name)]);
  const [word, patterns] = address.get("clue")?.split(":") ?? [];
  if (!given.length && !word) return null;
  const shown = { length: word && [...word].length, boards: patterns?.split("/").length };
  return { ...shown, ...Object.fromEntries(given) };
}

/** The nearest settings that make a game. */
export function tidied(wanted) {
  const tree = offer.trees.find(({ name }) => name === wanted.tree);
  const answers = [wanted.answers, "likely", ...offer.answers].find((n) =>
    offer.answers.includes(n),
  );
  const lengths = lengthsOf(answers);
  const usual = answers === "equations" ? lengths.at(-1) : lengths[0];
  const boards = isSite ? 1 : Math.min(Math.floor(wanted.boards) || 1, 32);
  const several = boards > 1 && (!tree || tree.mode === "normal");
  const settings = {
    ...(tree || !answers
      ? { tree: (tree ?? offer.trees[0]).name }
      : {
          answers,
          length: lengths.includes(Number(wanted.length)) ? Number(wanted.length) : usual,
          mode: !several && offer.modes.slice(1).find((mode) => mode === wanted.mode),
          first_letter: !isSite && wanted.first_letter,
        }),
    strategy: offer.strategies.find(({ name, live }) => live && name === wanted.strategy)?.name,
    boards: several && boards,
    adversary: !several && /^(true|1)$/.test(wanted.adversary),
    opener: wanted.opener,
    used: wanted.used,
  };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value));
}

/** `fields` go with a request. Games of one `shape` can share their rows. */
export function gameOf(wanted) {
  const settings = tidied(wanted);
  const { length, alphabet, reading, max_guesses } = settings.tree
    ? offer.trees.find(({ name }) => name === settings.tree)
    : offer.lists.find((list) => list.name === settings.answers && list.length === settings.length);
  const boards = settings.boards ?? 1;
  const game = {
    settings,
    length,
    alphabet,
    reading,
    boards,
    maxGuesses: settings.adversary ? DUEL_GUESSES : max_guesses + boards - 1,
    dotless: alphabet.includes("ı"),
    shape: `${length} ${boards} ${alphabet.join("")}`,
  };
  /** Those of another length are kept in the settings, for the games that they suit. */
  const suiting = (text = "") =>
    text
      .split(/[\s,;]+/)
      .map((word) => fold(word, game))
      .filter((letters) => letters.length === length)
      .map((letters) => letters.join(""))
      .join(",") || undefined;
  const fields = { ...settings, opener: suiting(settings.opener), used: suiting(settings.used) };
  return { ...game, fields };
}
