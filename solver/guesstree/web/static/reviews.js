// How other views lead to a review. A game that was `played` is `{clue, answer}`.

import { link, veiled } from "./address.js";
import { addressOf } from "./games.js";
import { visitNew } from "./records.js";

/** The words are veiled, since an address is seen before it is opened. */
export const reviewAddress = (game, played) => ({
  view: "review",
  game: veiled({ ...addressOf(game), ...played }),
});

export const reviewLink = (game, played) => link(reviewAddress(game, played));

/** What the player would have typed into Review's box for this game. */
export const textOf = ({ clue, answer }) =>
  [...clue, answer && `answer: ${answer.replaceAll(",", " ")}`].filter(Boolean).join("\n");

/** `keptId` is the id that the game has in the history, if it is there. */
export function openReview(settings, played, keptId) {
  const text = textOf(played);
  visitNew("review", { settings, played, text, asked: text, keptId });
}
