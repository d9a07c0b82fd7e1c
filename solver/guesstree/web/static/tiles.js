// A clue is `{guess, pattern}`, and a row of tiles shows one. On several boards, slashes part its
// patterns, and that of a board that was solved earlier is empty.

import { element } from "./dom.js";
import { cut } from "./solver.js";
import { capitals } from "./text.js";

const MOST_ROWS = 8;

const COLOURS = { g: "green", y: "yellow", b: "grey" };
const IN_CONTRAST = { ...COLOURS, g: "orange", y: "blue" };

/** The name of a colour as the page shows it now. */
export const colourName = (colour) =>
  (document.documentElement.matches(".contrast") ? IN_CONTRAST : COLOURS)[colour];

export const spell = ({ guess, pattern }) => `${guess}:${pattern}`;

export const wins = (pattern) => /^g+$/.test(pattern);

export function parseClue(text) {
  const [guess, pattern = ""] = text.split(":");
  return { guess, pattern };
}

/** The clue on each board, or null where it has none. */
export const onBoards = ({ guess, pattern }) =>
  pattern.split("/").map((own) => (own ? { guess, pattern: own } : null));

/** Each tile's capital, and its colour if it has one. */
export const tilesOf = ({ guess, pattern = "" }, game) =>
  cut(guess, game.reading).map((tile, place) => ({
    letter: capitals(tile, game),
    colour: pattern[place] in COLOURS ? pattern[place] : undefined,
  }));

export const describeTile = ({ letter, colour }) =>
  `${letter} ${colourName(colour) ?? "not coloured"}`;

export const describeClue = (clue, game) =>
  `${clue.guess}: ${tilesOf(clue, game).map(describeTile).join(", ")}`;

export const direction = (game) => (game.reading.right_to_left ? "rtl" : "ltr");

/** `size` is `large`, `medium`, `small` or `tiny`. */
export function tileRow(clue, game, size = "large") {
  const tiles = tilesOf(clue, game).map(({ letter, colour }, place) =>
    element("span.tile", { "data-colour": colour, "--place": place }, letter),
  );
  const label = describeClue(clue, game);
  return element(
    `span.row.${size}`,
    { role: "img", "aria-label": label, dir: direction(game) },
    tiles,
  );
}

/** The rows still to come after `used` of them, but no more than fit on a screen. */
export function emptyRows(game, used = 0) {
  const tiles = () => Array.from({ length: game.length }, () => element("span.tile"));
  const rows = Math.min(game.maxGuesses, MOST_ROWS) - used;
  return Array.from({ length: rows }, () => element("span.row", {}, tiles()));
}

/** Several boards, each under its number. One that `isSolved` folds to its word. */
export function boardsOf(game, rowsOn, isSolved) {
  const board = (_, at) => {
    const [name, rows] = [`Board ${at + 1}`, rowsOn(at).filter(Boolean)];
    if (isSolved(at)) {
      const answer = element("bdi.word", {}, rows.at(-1).textContent);
      const title = element("summary", {}, element("span.eyebrow", {}, `${at + 1} ✓ `), answer);
      return element(
        "details.solved",
        { "aria-label": name },
        title,
        element("div.rows", {}, rows),
      );
    }
    const title = element("span.eyebrow", { "aria-hidden": true }, name);
    return element("div.rows", { role: "group", "aria-label": name }, title, rows);
  };
  const kind = game.boards > 4 ? "div.boards.many" : "div.boards";
  return element(kind, { "--length": game.length }, Array.from({ length: game.boards }, board));
}
