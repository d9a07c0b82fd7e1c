// A review, as Practice and Review both show it.

import { element, fill } from "./dom.js";
import { inWords } from "./failure.js";
import { splitFigure } from "./splits.js";
import { capitals } from "./text.js";
import { onBoards, tileRow } from "./tiles.js";

const TAGS = { best: "span.tag.good", ranked: "span.tag", wasted: "span.tag.bad" };

export function report(review, game) {
  const luck = game.settings.adversary ? "" : `, luck ${review.luck} of 100`;
  const scores = review.skill !== null && `Skill ${review.skill} of 99${luck}. `;
  const solverGame =
    review.solver_game && `The solver's game: ${capitals(review.solver_game.join(" "), game)}.`;
  return element(
    "div.card.stack",
    {},
    element("h3", { tabindex: -1 }, review.summary),
    review.sum_text && element("p", {}, element("strong", {}, review.sum_text)),
    element("p", {}, scores, solverGame),
    review.notes.map((note) => element("p.failure", {}, inWords(note, game))),
    element(
      "ol.ruled",
      {},
      review.turns.map((turn) => turnItem(turn, game)),
    ),
    shareText(review.share),
  );
}

function turnItem(turn, game) {
  const comparison = [turn.cost_text, turn.reason].filter(Boolean).join(" ");
  const luck = turn.luck_guesses !== 0 && turn.luck_text;
  const rows = onBoards(turn);
  const splits = turn.splits.map((split) => splitFigure(split, game));
  return element(
    "li.turn",
    {},
    element(
      "div.spread",
      {},
      element(
        "div.abreast",
        {},
        rows.map((clue) => clue && tileRow(clue, game, rows.length > 1 ? "small" : "medium")),
      ),
      element(TAGS[turn.grade], {}, turn.grade_text),
    ),
    comparison && element("p", {}, comparison),
    luck && element("p", {}, luck),
    turn.facts_text && element("p.note", {}, turn.facts_text),
    turn.why_text && element("div.why", {}, element("h4", {}, turn.why_text), splits),
  );
}

function shareText(plain) {
  const vivid = plain.replaceAll("🟩", "🟧").replaceAll("🟨", "🟦");
  const grids = [element("pre.share.plain", {}, plain), element("pre.share.vivid", {}, vivid)];
  const outcome = element("span.note", { role: "status" });
  const copy = async () => {
    const grid = grids.find((each) => each.offsetParent);
    try {
      await navigator.clipboard.writeText(grid.textContent);
      fill(outcome, "Copied. ");
    } catch {
      getSelection().selectAllChildren(grid);
      fill(outcome, "Selected: copy it from here. ");
    }
  };
  const button = element("button", { onclick: copy }, "Copy share text");
  return element("div.spread", {}, grids, element("div", {}, outcome, button));
}
