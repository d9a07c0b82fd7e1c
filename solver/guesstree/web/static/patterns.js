// What a pattern says under a game's `rule`, which the solver describes in its offer. A pattern
// has the letter of a mark for each tile, as `bygbb`, or else it counts the marks, as `21`.

/** Stands in a pattern for what the player has not said yet. */
export const BLANK = "-";

/** The mark for the right letter in the right place. */
export const rightMark = ({ rule }) => rule.marks.at(-1);

/** The mark that a tile has unless the player gives it another, if the rule has such a mark. */
export const usualMark = ({ rule }) => rule.marks.find(({ hue }) => hue === "grey");

/** The marks that a pattern counts, in its order. There are none if it marks each tile. */
export const countedMarks = ({ rule }) =>
  rule.by_tile ? [] : rule.marks.filter(({ sign }) => sign).reverse();

/** A pattern's letters or its counts. A count of ten has two digits, and the other is then 0. */
export const partsOf = (pattern) => pattern.match(/^10(?=0$)|(?<=^0)10$|./g) ?? [];

/** The pattern that wins. */
export const winOf = (game) =>
  game.rule.by_tile ? rightMark(game).letter.repeat(game.length) : `${game.length}0`;

export const wins = (pattern, game) => pattern === winOf(game);

/** The mark of each tile, where a pattern tells it. Counts do so only if the tiles are alike. */
export function marksOf(pattern, game) {
  const { marks, by_tile } = game.rule;
  if (by_tile) return [...pattern].map((sign) => marks.find(({ letter }) => letter === sign));
  const counts = partsOf(pattern).map(Number);
  const only = pattern === "00" ? usualMark(game) : countedMarks(game)[counts.indexOf(game.length)];
  return Array(game.length).fill(only);
}

/** The pattern after a tap on one of its parts. A count goes up until the tiles are used up. */
export function nextPattern(pattern, place, game) {
  const parts = partsOf(pattern);
  if (game.rule.by_tile) {
    const letters = game.rule.marks.map(({ letter }) => letter);
    const now = letters.indexOf(parts[place] === BLANK ? usualMark(game)?.letter : parts[place]);
    return parts.with(place, letters[(now + 1) % letters.length]).join("");
  }
  const counts = parts.map((part) => Number(part) || 0);
  const isFull = counts.reduce((sum, count) => sum + count) >= game.length;
  return parts.with(place, isFull ? 0 : counts[place] + 1).join("");
}

/**
 * The counts after a typed digit, which fills the first blank or else starts them anew. A third
 * digit that makes up the rest, as Word500 shows it, changes nothing.
 */
export function typedCounts(pattern, digit, game) {
  if (pattern.includes(BLANK)) return pattern.replace(BLANK, digit);
  const rest = partsOf(pattern).reduce((left, count) => left - count, game.length);
  return Number(digit) === rest ? pattern : digit + BLANK;
}

/** The pattern with each blank taken as the usual mark, or as a count of none. */
export const filled = (pattern, game) =>
  pattern.replaceAll(BLANK, game.rule.by_tile ? (usualMark(game)?.letter ?? BLANK) : "0");

/** The width of a row, in tiles. */
export const widthOf = (game) => game.length + countedMarks(game).length;
