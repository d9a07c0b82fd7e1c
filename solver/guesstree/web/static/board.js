// Solve's boards, whose tiles are buttons.

import { element } from "./dom.js";
import { boardsOf, describeTile, direction, emptyRows, spell, tilesOf } from "./tiles.js";

/**
 * `entry` stands in for the row at `editing`, or follows the last. `on` has what a player can do:
 * `turn(turn, board, place)`, `edit(turn)` and `win(board)`.
 */
export function boards({ rows, game, entry, editing, on }) {
  const row = (board) => (shown, turn) =>
    shown.patterns[board] && playedRow({ shown, turn, board, game, on });
  if (game.boards > 1) return [entry, boardsOf(game, (board) => rows.map(row(board)))];
  const drawn = rows.map(row(0));
  drawn[editing ?? rows.length] = entry;
  return [drawn, emptyRows(game, drawn.filter((each) => !each.hidden).length)];
}

function playedRow({ shown, turn, board, game, on }) {
  const clue = { guess: shown.guess, pattern: shown.patterns[board] };
  const tile = (each, place) =>
    element(
      "button.tile",
      {
        "data-key": `${turn} ${board} ${place}`,
        "data-colour": each.colour,
        "aria-label": describeTile(each),
        onclick: () => on.turn(turn, board, place),
        onkeydown: (event) => step(event, game),
      },
      each.letter,
    );
  const [face, label, onclick] =
    shown.open && game.boards > 1
      ? ["✓", "That was this board's word", () => on.win(board)]
      : ["✎", `Edit guess ${turn + 1}`, () => on.edit(turn)];
  return element(
    "div.row",
    {
      role: "group",
      "aria-label": `Guess ${turn + 1}, ${shown.guess}`,
      "data-clue": spell(clue),
      "data-turn": turn,
      "data-open": shown.open ? "" : null,
      dir: direction(game),
    },
    tilesOf(clue, game).map(tile),
    element(
      "button.aside",
      { "aria-label": label, title: label, "data-key": `${turn} ${board}`, onclick },
      face,
    ),
  );
}

function step({ key, target }, game) {
  const [left, right] = game.reading.right_to_left ? ["next", "previous"] : ["previous", "next"];
  target[`${{ ArrowLeft: left, ArrowRight: right }[key]}Sibling`]?.focus();
}
