// A clue is `{guess, pattern}`, and a row of tiles shows one.

import { element } from "./dom.js";
import { capitals } from "./text.js";

const MOST_ROWS = 8;

export const COLOURS = { g: "green", y: "yellow", b: "grey" };

export const spell = ({ guess, pattern }) => `${guess}:${pattern}`;

export const wins = (clue) => /^g+$/.test(clue?.pattern);

export function parseClue(text) {
  const [guess, pattern = ""] = text.split(":");
  return { guess, pattern };
}

/** Each tile's capital and colour. */
export const tilesOf = ({ guess, pattern = "" }, game) =>
  [...capitals(guess, game)].map((letter, place) => ({ letter, colour: pattern[place] }));

export const describeTile = ({ letter, colour }) => `${letter} ${COLOURS[colour]}`;

export const describeClue = (clue, game) =>
  `${clue.guess}: ${tilesOf(clue, game).map(describeTile).join(", ")}`;

/** `size` is `large`, `medium` or `small`. */
export function tileRow(clue, game, size = "large") {
  const label = clue.pattern ? describeClue(clue, game) : clue.guess;
  const tiles = tilesOf(clue, game).map(({ letter, colour }, place) =>
    element("span.tile", { "data-colour": colour, "--place": place }, letter),
  );
  return element(`span.row.${size}`, { role: "img", "aria-label": label }, tiles);
}

/** The rows still to come after `used` of them, but no more than fit on a screen. */
export function emptyRows(game, used) {
  return Array.from({ length: Math.min(game.maxGuesses, MOST_ROWS) - used }, () => emptyRow(game));
}

function emptyRow({ length }) {
  return element(
    "span.row",
    {},
    Array.from({ length }, () => element("span.tile")),
  );
}
