// Solve's boards, whose tiles are buttons, or else the counts beside them.

import { element, unseen } from "./dom.js";
import { usualMark, widthOf, wins } from "./patterns.js";
import { waitingIn } from "./rows.js";
import { capitals } from "./text.js";
import {
  beside,
  boardsOf,
  countsOf,
  describeTile,
  direction,
  emptyRows,
  spell,
  tileElement,
  tilesOf,
} from "./tiles.js";

/**
 * `entry` stands in for the row at `editing`, or follows the last. `on` has what a player can do:
 * `turn(turn, board, place)` and `edit(turn)`, and to a board of the open row `win`, `grey` and
 * `clear`.
 */
export function boards({ rows, game, entry, editing, on }) {
  if (game.boards > 1) return severalBoards({ rows, game, entry, on });
  const drawn = rows.map((row, turn) => {
    const label = `Edit guess ${turn + 1}`;
    const onclick = () => on.edit(turn);
    const attributes = { "aria-label": label, title: label, "data-key": `${turn}`, onclick };
    return tiles({ row, turn, board: 0, game, on }, element("button.aside", attributes, "✎"));
  });
  drawn[editing ?? rows.length] = entry;
  return [drawn, emptyRows(game, drawn.filter((each) => !each.hidden).length)];
}

/** The row to colour comes first, with a line for each board, so that all of it is in view. */
function severalBoards({ rows, game, entry, on }) {
  const played = rows.filter((row) => !row.open);
  const rowsOn = (board) =>
    played.map((row, turn) => row.patterns[board] && tiles({ row, turn, board, game, on }));
  const isSolved = (board) => played.some((row) => wins(row.patterns[board], game));
  const editor = ({ guess }, turn) =>
    element(
      "li",
      {},
      element(
        "button",
        { "aria-label": `Edit guess ${turn + 1}`, onclick: () => on.edit(turn) },
        element("bdi.word", {}, capitals(guess, game)),
        " ✎",
      ),
    );
  return [
    entry,
    rows.at(-1)?.open && colouring(rows.at(-1), rows.length - 1, game, on),
    played.length > 0 && boardsOf(game, rowsOn, isSolved),
    rows.length > 0 && element("ol.chips.editors", {}, rows.map(editor)),
  ];
}

function colouring(row, turn, game, on) {
  const waiting = waitingIn(row, game);
  const isTaken = row.patterns.some((pattern, at) => wins(pattern, game) && !waiting.includes(at));
  const line = (pattern, board) => {
    const shortcut = (text, action, key) => {
      const names = { "aria-label": `${text}, board ${board + 1}`, "data-key": `${key} ${board}` };
      return element("button", { ...names, onclick: () => action(board) }, text);
    };
    const grey = restLabel(pattern, game);
    const shortcuts = waiting.includes(board)
      ? [
          grey && shortcut(grey, on.grey, "grey"),
          !isTaken && shortcut("Solved", on.win, "win"),
        ]
      : shortcut("Clear", on.clear, "clear");
    return element(
      waiting.includes(board) ? "li.waiting" : "li",
      {},
      element("span.number", {}, unseen("Board "), `${board + 1}`),
      tiles({ row, turn, board, game, on }),
      element("span.shortcuts", {}, shortcuts),
    );
  };
  const lines = row.patterns.map((pattern, board) => pattern && line(pattern, board));
  return element("ol.colouring", { "--length": widthOf(game) }, lines);
}

/** The name of the button that gives the tiles that were left alone the usual mark, if any does. */
export function restLabel(pattern, game) {
  if (!usualMark(game) || wins(pattern, game)) return null;
  if (!game.rule.by_tile) return "None at all";
  return pattern.includes("g") ? "Rest grey" : "All grey";
}

function tiles({ row, turn, board, game, on }, aside) {
  const clue = { guess: row.guess, pattern: row.patterns[board] };
  const tile = (each, place) =>
    tileElement("button", each, {
      "data-key": `${turn} ${board} ${place}`,
      "aria-label": describeTile(each),
      onclick: () => on.turn(turn, board, place),
      onkeydown: (event) => step(event, game),
    });
  return element(
    "div.row",
    {
      role: "group",
      "aria-label": `Guess ${turn + 1}, ${row.guess}`,
      "data-clue": spell(clue),
      "data-turn": turn,
      "data-board": board,
      "data-open": row.open ? "" : null,
      dir: direction(game),
    },
    tilesOf(clue, game).map(game.rule.by_tile ? tile : (each) => tileElement("span", each)),
    beside(countsOf(clue, game).map(tile)),
    aside,
  );
}

function step({ key, target }, game) {
  const [left, right] = game.reading.right_to_left ? ["next", "previous"] : ["previous", "next"];
  target[`${{ ArrowLeft: left, ArrowRight: right }[key]}Sibling`]?.focus();
}
