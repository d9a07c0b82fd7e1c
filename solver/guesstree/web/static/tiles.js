// A clue is `{guess, pattern}`, and a row of tiles shows one. On several boards, slashes part its
// patterns, and that of a board that was solved earlier is empty.

import { element } from "./dom.js";
import { BLANK, countedMarks, marksOf, partsOf, widthOf } from "./patterns.js";
import { cut } from "./solver.js";
import { capitals } from "./text.js";

/** The rows that are drawn ahead. A game by counts allows many, but seldom takes them. */
const [MOST_ROWS, MOST_COUNTED_ROWS] = [8, 5];

/** What the stylesheet calls each hue of a mark. */
const HUES = { green: "g", yellow: "y", grey: "b", blue: "u" };
const COLOURS = { g: "green", y: "yellow", b: "grey" };
const IN_CONTRAST = { ...COLOURS, g: "orange", y: "blue" };

/** The name of a colour as the page shows it now. */
export const colourName = (colour) =>
  (document.documentElement.matches(".contrast") ? IN_CONTRAST : COLOURS)[colour];

export const spell = ({ guess, pattern }) => `${guess}:${pattern}`;

export function parseClue(text) {
  const [guess, pattern = ""] = text.split(":");
  return { guess, pattern };
}

/** The clue on each board, or null where it has none. */
export const onBoards = ({ guess, pattern }) =>
  pattern.split("/").map((own) => (own ? { guess, pattern: own } : null));

/** A mark as it is drawn and spoken. One that is named after its hue may be in high contrast. */
export function looksOf(mark) {
  if (!mark) return {};
  const colour = HUES[mark.hue];
  return { colour, sign: mark.sign, said: mark.name === mark.hue ? colourName(colour) : mark.name };
}

/** Each tile's capital, and the looks of its mark if it has one. */
export function tilesOf({ guess, pattern = "" }, game) {
  const marks = game.rule.by_tile ? marksOf(pattern, game) : [];
  const tile = (letter, place) => ({ letter: capitals(letter, game), ...looksOf(marks[place]) });
  return cut(guess, game.reading).map(tile);
}

/** The counts that stand beside the tiles, in the form of tiles. Most rules have none. */
export const countsOf = ({ pattern = "" }, game) =>
  countedMarks(game).map((mark, place) => {
    const count = partsOf(pattern)[place] ?? BLANK;
    return { ...looksOf(mark), letter: count === BLANK ? "0" : count, isBlank: count === BLANK };
  });

export const describeTile = ({ letter, said }) => `${letter} ${said ?? "not coloured"}`;

export function describeClue(clue, game) {
  const parts = game.rule.by_tile ? tilesOf(clue, game) : countsOf(clue, game);
  return `${clue.guess}: ${parts.map(describeTile).join(", ")}`;
}

/** The element of a tile or a count. */
export const tileElement = (tag, { letter, colour, sign, isBlank }, attributes) =>
  element(
    isBlank ? `${tag}.tile.blank` : `${tag}.tile`,
    { "data-colour": colour, "data-sign": sign || null, ...attributes },
    letter,
  );

/** The elements of a row's counts, kept together. */
export const beside = (counts) => counts.length > 0 && element("span.counts", {}, counts);

export const direction = (game) => (game.reading.right_to_left ? "rtl" : "ltr");

/** `size` is `large`, `medium`, `small` or `tiny`. */
export function tileRow(clue, game, size = "large") {
  const tile = (each, place) => tileElement("span", each, { "--place": place });
  const label = describeClue(clue, game);
  return element(
    `span.row.${size}`,
    { role: "img", "aria-label": label, dir: direction(game) },
    tilesOf(clue, game).map(tile),
    beside(countsOf(clue, game).map(tile)),
  );
}

/** The rows still to come after `used` of them, but no more than fit on a screen. */
export function emptyRows(game, used = 0) {
  const tiles = () => Array.from({ length: game.length }, () => element("span.tile"));
  const rows = Math.min(game.maxGuesses, game.rule.by_tile ? MOST_ROWS : MOST_COUNTED_ROWS) - used;
  return Array.from({ length: rows }, () => element("span.row", {}, tiles()));
}

/** Several boards, each under its number. One that `isSolved` folds to its word. */
export function boardsOf(game, rowsOn, isSolved) {
  const board = (_, at) => {
    const [name, rows] = [`Board ${at + 1}`, rowsOn(at).filter(Boolean)];
    if (isSolved(at)) {
      const tiles = [...rows.at(-1).querySelectorAll(":scope > .tile")];
      const answer = element("bdi.word", {}, tiles.map((tile) => tile.textContent).join(""));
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
  return element(kind, { "--length": widthOf(game) }, Array.from({ length: game.boards }, board));
}
