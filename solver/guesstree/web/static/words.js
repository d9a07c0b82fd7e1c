// The words that are left, with their chances.

import { Enquiry } from "./api.js";
import { element, fill } from "./dom.js";
import { word } from "./splits.js";
import { counted, number, percent, sentence } from "./text.js";

export const likelyWords = ({ remaining, obscure = 0 }, { noun }) =>
  counted(remaining - obscure, obscure ? `likely ${noun}` : noun);

export const obscureOnes = ({ obscure }) =>
  obscure ? `, and ${counted(obscure, "obscure one")}` : "";

/** `fields` are those of the request for this `advice`. With `onPick`, a word can be played. */
export function wordsCard(advice, fields, game, onPick) {
  if (!advice.boards && onPick && advice.remaining < 2) return null;
  const onBoard = (board, at) => [
    board.likely && chanceChips(board.likely, game, onPick),
    (!board.likely || board.obscure > 0) && allWords(board, at, fields, game, onPick),
  ];
  const item = (board, at) =>
    !board.solved &&
    element(
      "li.turn",
      {},
      element("p.note", {}, `Board ${at + 1}: ${likelyWords(board, game)}${obscureOnes(board)}`),
      onBoard(board, at),
    );
  return element(
    "div.card.stack",
    {},
    element("h3", {}, `${sentence(game.noun)}s left`),
    advice.boards ? element("ol.ruled", {}, advice.boards.map(item)) : onBoard(advice, 0),
  );
}

const chips = (items) =>
  element(
    "ul.chips",
    {},
    items.map((item) => element("li", {}, item)),
  );

function chanceChips(chances, game, onPick) {
  const likeliestFirst = Object.entries(chances).sort((a, b) => b[1] - a[1]);
  return chips(likeliestFirst.map(([each, chance]) => word(each, game, onPick, percent(chance))));
}

/** The words that the advice does not list are fetched when the player unfolds them. */
function allWords(board, at, fields, game, onPick) {
  const [alert, content] = [element("div", { role: "alert" }), element("div.stack")];
  const [obscureCount, enquiry] = [board.obscure ?? 0, new Enquiry(alert, content)];
  const first = (shown, count) =>
    shown < count && element("p.note", {}, `These are the first ${number(shown)}.`);
  const fetchWords = async (ask) => {
    const { likely, obscure } = (await ask("words", fields)).boards[at];
    fill(
      content,
      !board.likely && chanceChips(likely, game, onPick),
      first(Object.keys(likely).length, board.remaining - obscureCount),
      obscure.length > 0 && [
        !board.likely && element("p.note", {}, "Obscure words that fit too:"),
        chips(obscure.map((each) => word(each, game, onPick))),
        first(obscure.length, obscureCount),
      ],
    );
  };
  const title = board.likely ? counted(obscureCount, "obscure word") : likelyWords(board, game);
  return element(
    "details",
    { ontoggle: ({ target }) => target.open && enquiry.run(game, fetchWords) },
    element("summary", {}, `Show the ${title}`),
    alert,
    content,
  );
}
