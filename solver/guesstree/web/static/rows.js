// The rows of a game that is copied from elsewhere. A row is `{guess, patterns, open, touched}`,
// with a pattern for each board. It is open until the player has said that its colours are right,
// and `touched` has the boards that they have coloured in it.

import { cut, lettersOf } from "./solver.js";
import { fold } from "./text.js";
import { parseClue, wins } from "./tiles.js";

const BLANK = "-";
const NEXT_COLOUR = { [BLANK]: "y", y: "g", g: "b", b: "y" };

/**
 * The rows up to the end of the game or the first open one, with no pattern for a board that was
 * solved earlier. Later rows stay in the record, for when a slip above them is mended.
 */
export function inPlay(rows) {
  const [shown, solved] = [[], new Set()];
  for (const { guess, patterns: all, open, touched = [] } of rows) {
    const patterns = all.map((pattern, board) => (solved.has(board) ? "" : pattern));
    shown.push({ guess, patterns, touched, open: open || patterns.join("").includes(BLANK) });
    patterns.forEach((pattern, board) => wins(pattern) && solved.add(board));
    if (shown.at(-1).open || solved.size === all.length) break;
  }
  return shown;
}

export const isWon = (row) => Boolean(row) && !row.open && row.patterns.every((p) => !p || wins(p));

export const isOver = (shown, game) =>
  isWon(shown.at(-1)) || (shown.length >= game.maxGuesses && !shown.at(-1).open);

/** The boards of an open row that still wait for their colours. A green may just be carried over. */
export const waitingIn = ({ patterns, touched }) =>
  [...patterns.keys()].filter((at) => /^[-g]+$/.test(patterns[at]) && !touched.includes(at));

export const spellRow = ({ guess, patterns }) => `${guess}:${patterns.join("/")}`;

export const closedClues = (rows) =>
  inPlay(rows)
    .filter((row) => !row.open)
    .map(spellRow);

/** A letter that was green in an earlier row must be green again, so it starts that way. */
export function newRow(guess, rows, game) {
  const letters = (word) => lettersOf(word, game.reading);
  const pattern = (_, board) => {
    const known = (letter, place) =>
      rows.some(
        (row) => row.patterns[board][place] === "g" && letters(row.guess)[place] === letter,
      );
    return letters(guess)
      .map((letter, place) => (known(letter, place) ? "g" : BLANK))
      .join("");
  };
  return { guess, patterns: Array.from({ length: game.boards }, pattern), open: true };
}

const coloured = (row, board, pattern) => ({
  ...row,
  patterns: row.patterns.with(board, pattern),
  touched: [...new Set([...(row.touched ?? []), board])],
});

export function turned(row, board, place) {
  const pattern = [...row.patterns[board]];
  return coloured(row, board, pattern.with(place, NEXT_COLOUR[pattern[place]]).join(""));
}

export const allGreen = (row, board) =>
  coloured(row, board, "g".repeat(row.patterns[board].length));

export const restGrey = (row, board) =>
  coloured(row, board, row.patterns[board].replaceAll(BLANK, "b"));

/** One board of a row as it was when the row was `fresh`. */
export const cleared = (row, board, fresh) => ({
  ...row,
  patterns: row.patterns.with(board, fresh.patterns[board]),
  touched: row.touched?.filter((other) => other !== board),
});

/** The tiles that were left alone are grey, but for those of boards that `shown` lacks. */
export const closed = (row, shown) => ({
  guess: row.guess,
  patterns: row.patterns.map((own, board) =>
    shown.patterns[board] ? own.replaceAll(BLANK, "b") : own,
  ),
});

/** A clue from the address. Colours that are missing or unreadable are left for the player. */
export function readRow(text, game) {
  const clue = parseClue(text);
  const [guess, typed] = [fold(clue.guess, game).join(""), clue.pattern.toLowerCase().split("/")];
  const colour = (sign) =>
    ({ g: "g", 2: "g", y: "y", p: "y", 1: "y", b: "b", 0: "b" })[sign] ?? BLANK;
  const pattern = (_, board) =>
    cut(guess, game.reading)
      .map((_, place) => colour(typed[board]?.[place]))
      .join("");
  return { guess, patterns: Array.from({ length: game.boards }, pattern) };
}
