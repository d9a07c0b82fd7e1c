// A review, as Practice and Review both show it.

import { element, fill } from "./dom.js";
import { inWords } from "./failure.js";
import { splitFigure } from "./splits.js";
import { capitals, counted, number } from "./text.js";
import { onBoards, tileRow } from "./tiles.js";

const TAGS = { best: "span.tag.good", ranked: "span.tag", wasted: "span.tag.bad" };

/** The adversary leaves nothing to chance. */
const ifLuck = (game, text) => (game.settings.adversary ? "" : text);

export function report(review, game) {
  const luck = ifLuck(game, `, luck ${review.luck} of 100`);
  const scores = review.skill !== null && `Skill ${review.skill} of 99${luck}. `;
  const solverGame =
    review.solver_game && `The solver's game: ${capitals(review.solver_game.join(" "), game)}.`;
  return element(
    "div.card.stack",
    {},
    element("h3", { tabindex: -1 }, review.summary),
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
  const left =
    turn.remaining_before &&
    `${counted(turn.remaining_before, "word")} → ${number(turn.remaining_after)}. `;
  const luck = ifLuck(game, `, luck ${turn.luck}`);
  const skill =
    turn.skill !== null && `Skill ${turn.estimated ? "about " : ""}${turn.skill}${luck}. `;
  const solver = turn.reason && `The solver would play ${capitals(turn.best, game)}. `;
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
    element("p.note", {}, skill, left, ifLuck(game, turn.luck_text)),
    solver && element("p.note", {}, solver, turn.reason),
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
