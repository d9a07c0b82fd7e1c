// A review, as Practice and Review both show it: the sum, its picture, and then each turn, folded.

import { element, fill } from "./dom.js";
import { inWords } from "./failure.js";
import { widthOf } from "./patterns.js";
import { splitFigure } from "./splits.js";
import { swings } from "./swings.js";
import { capitals } from "./text.js";
import { onBoards, tileRow } from "./tiles.js";

const IN_CONTRAST = { "🟩": "🟧", "🟨": "🟦", "🟢": "🟠", "🟡": "🔵" };
const TAGS = { best: "span.tag.good", ranked: "span.tag", wasted: "span.tag.bad" };

/** `link` is the address of this review, and `keeping` any form that keeps its game. */
export function report(review, game, link, keeping) {
  const luck = game.settings.adversary ? "" : `, luck ${review.luck} of 100`;
  const scores = review.skill !== null && `Skill ${review.skill} of 99${luck}.`;
  const solverGame =
    review.solver_game && ` The solver's game: ${capitals(review.solver_game.join(" "), game)}.`;
  const wordOf = (turn) => element("bdi.word", {}, capitals(turn.guess, game));
  return element(
    "div.card.stack.report",
    {},
    element("h3.sum", { tabindex: -1 }, review.sum_text ?? review.summary),
    picture(review, game, wordOf),
    element("p.note", {}, review.sum_text && review.summary, solverGame),
    review.notes.map((note) => element("p.failure", {}, inWords(note, game))),
    element(
      "ol.turns",
      {},
      review.turns.map((turn) => element("li", {}, foldedTurn(turn, game, wordOf(turn)))),
    ),
    keeping,
    sharing(review.share, link),
    scores &&
      element(
        "details",
        { "data-key": "scores" },
        element("summary", {}, "Scores"),
        element("p.note", {}, scores),
      ),
  );
}

/** The review for someone who may not have played yet: its figures and colours, and no letter. */
export function veiledReport(review, game, onReveal) {
  const { noun } = game;
  return element(
    "div.card.stack.report",
    {},
    element("h3.sum", { tabindex: -1 }, review.sum_text ?? "A game to look at."),
    picture(review, game, (_, at) => `Guess ${at + 1}`),
    squares(review.share),
    element("p.note", {}, `The ${noun}s are hidden, in case you have not played this puzzle yet.`),
    element("button.primary", { onclick: onReveal }, `Show the ${noun}s`),
  );
}

function picture(review, game, labelOf) {
  const row = (turn, at) => ({
    label: labelOf(turn, at),
    cost: turn.cost ?? 0,
    luck: game.settings.adversary ? null : (turn.luck_guesses ?? 0),
  });
  return swings(review.turns.map(row));
}

function foldedTurn(turn, game, word) {
  const clues = onBoards(turn);
  const luck = turn.luck_guesses !== 0 && turn.luck_text;
  const splits = turn.splits.map((split) => splitFigure(split, game));
  const onBoard = (clue, at) =>
    element(
      "li",
      {},
      element("span.eyebrow", {}, `Board ${at + 1}`),
      clue ? tileRow(clue, game, "small") : element("span.note", {}, "Solved"),
    );
  return element(
    "details",
    { "data-key": `${turn.guess} ${turn.pattern}` },
    element(
      "summary",
      {},
      clues.length > 1 ? word : tileRow(clues[0], game, "small"),
      element(TAGS[turn.grade], {}, turn.verdict),
      turn.brief_text && element("span.note.brief", {}, turn.brief_text),
    ),
    element(
      "div.turn",
      {},
      clues.length > 1 && element("ol.abreast", { "--length": widthOf(game) }, clues.map(onBoard)),
      turn.reason && element("p", {}, turn.reason),
      luck && element("p", {}, luck),
      turn.facts_text && element("p.note", {}, turn.facts_text),
      turn.why_text && element("div.why", {}, element("h4", {}, turn.why_text), splits),
    ),
  );
}

const inContrast = (text) => text.replace(/[🟩🟨🟢🟡]/gu, (sign) => IN_CONTRAST[sign]);

const squares = (text) => [
  element("pre.share.plain", {}, text),
  element("pre.share.vivid", {}, inContrast(text)),
];

function sharing(text, link) {
  const outcome = element("div.note", { role: "status" });
  const copier = (label, textOf) => {
    const copy = async () => {
      try {
        await navigator.clipboard.writeText(textOf());
        fill(outcome, "Copied.");
      } catch {
        const shown = element("pre.share", {}, textOf());
        fill(outcome, "Copy it from here:", shown);
        getSelection().selectAllChildren(shown);
      }
    };
    return element("button", { onclick: copy }, label);
  };
  const asShown = () => (document.querySelector(":root.contrast") ? inContrast(text) : text);
  return [
    element(
      "div.buttons.tools",
      {},
      copier("Copy share text", asShown),
      copier("Copy link", () => new URL(link, location).href),
    ),
    outcome,
    element(
      "details",
      { "data-key": "share" },
      element("summary", {}, "Share text"),
      squares(text),
    ),
  ];
}
