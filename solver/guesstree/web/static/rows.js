// The rows of a game that is copied from elsewhere. A row is `{guess, patterns, open, touched}`,
// with a pattern for each board. It is open until the player has said that its colours are right,
// and `touched` has the boards that they have coloured in it.

import { BLANK, filled, nextPattern, partsOf, rightMark, winOf, wins } from "./patterns.js";
import { cut, lettersOf } from "./solver.js";
import { fold } from "./text.js";
import { parseClue } from "./tiles.js";

const NO_COUNTS = BLANK.repeat(2);
/** The other ways to write Wordle's colours. */
const ALSO_WRITTEN = { 2: "g", p: "y", 1: "y", 0: "b" };

/**
 * The rows up to the end of the game or the first open one, with no pattern for a board that was
 * solved earlier. Later rows stay in the record, for when a slip above them is mended.
 */
export function inPlay(rows, game) {
  const [shown, solved] = [[], new Set()];
  for (const { guess, patterns: all, open, touched = [] } of rows) {
    const patterns = all.map((pattern, board) => (solved.has(board) ? "" : pattern));
    shown.push({ guess, patterns, touched, open: open || patterns.join("").includes(BLANK) });
    patterns.forEach((pattern, board) => wins(pattern, game) && solved.add(board));
    if (shown.at(-1).open || solved.size === all.length) break;
  }
  return shown;
}

export const isWon = (row, game) =>
  Boolean(row) && !row.open && row.patterns.every((pattern) => !pattern || wins(pattern, game));

export const isOver = (shown, game) =>
  isWon(shown.at(-1), game) || (shown.length >= game.maxGuesses && !shown.at(-1).open);

/**
 * The boards of an open row that still wait for their colours. A green may just be carried over,
 * and under a rule with no usual mark, every tile needs one.
 */
export function waitingIn({ patterns, touched }, game) {
  const isFresh = (at) => /^[-g]+$/.test(patterns[at]) && !touched.includes(at);
  const lacksMarks = (at) => filled(patterns[at], game).includes(BLANK);
  return [...patterns.keys()].filter((at) => isFresh(at) || lacksMarks(at));
}

/** The turn of the first row that has a `doubt` from the screenshot that it was read in, or -1. */
export const doubtedIn = (rows) => rows.findIndex((row) => row.doubt);

export const spellRow = ({ guess, patterns }) => `${guess}:${patterns.join("/")}`;

export const closedClues = (rows, game) =>
  inPlay(rows, game)
    .filter((row) => !row.open)
    .map(spellRow);

/** A letter that was green in an earlier row must be green again, so it starts that way. */
export function newRow(guess, rows, game) {
  const letters = (word) => lettersOf(word, game.reading);
  const right = rightMark(game).letter;
  const pattern = (_, board) => {
    if (!game.rule.by_tile) return NO_COUNTS;
    const known = (letter, place) =>
      rows.some(
        (row) => row.patterns[board][place] === right && letters(row.guess)[place] === letter,
      );
    return letters(guess)
      .map((letter, place) => (known(letter, place) ? right : BLANK))
      .join("");
  };
  return { guess, patterns: Array.from({ length: game.boards }, pattern), open: true };
}

export const coloured = (row, board, pattern) => ({
  ...row,
  patterns: row.patterns.with(board, pattern),
  touched: [...new Set([...(row.touched ?? []), board])],
});

export const turned = (row, board, place, game) =>
  coloured(row, board, nextPattern(row.patterns[board], place, game));

export const allGreen = (row, board, game) => coloured(row, board, winOf(game));

export const restGrey = (row, board, game) =>
  coloured(row, board, filled(row.patterns[board], game));

/** One board of a row as it was when the row was `fresh`. */
export const cleared = (row, board, fresh) => ({
  ...row,
  patterns: row.patterns.with(board, fresh.patterns[board]),
  touched: row.touched?.filter((other) => other !== board),
});

/** The tiles that were left alone are grey, but for those of boards that `shown` lacks. */
export const closed = (row, shown, game) => ({
  guess: row.guess,
  patterns: row.patterns.map((own, board) => (shown.patterns[board] ? filled(own, game) : own)),
});

/** A clue from the address. Colours that are missing or unreadable are left for the player. */
export function readRow(text, game) {
  const clue = parseClue(text);
  const [guess, typed] = [fold(clue.guess, game).join(""), clue.pattern.toLowerCase().split("/")];
  const letters = game.rule.marks.map(({ letter }) => letter);
  const mark = (sign) => [sign, ALSO_WRITTEN[sign]].find((each) => letters.includes(each)) ?? BLANK;
  const pattern = (_, board) => {
    if (!game.rule.by_tile) return readCounts(typed[board] ?? "", game);
    return cut(guess, game.reading)
      .map((_, place) => mark(typed[board]?.[place]))
      .join("");
  };
  return { guess, patterns: Array.from({ length: game.boards }, pattern) };
}

/** Two counts, which may have the rest as a third. */
function readCounts(text, game) {
  const counts = /^\d+$/.test(text) ? partsOf(text).map(Number) : [];
  const rest = game.length - counts[0] - counts[1];
  const isSound = rest >= 0 && (counts.length === 2 || `${counts.slice(2)}` === `${rest}`);
  return isSound ? counts.slice(0, 2).join("") : NO_COUNTS;
}
