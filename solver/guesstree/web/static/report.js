// A review, as Practice and Review both show it.

import { element, fill } from "./dom.js";
import { splitFigure } from "./splits.js";
import { capitals, counted, number, sentence } from "./text.js";
import { tileRow } from "./tiles.js";

const TAGS = { best: "span.tag.good", ranked: "span.tag", wasted: "span.tag.bad" };

export function report(review, game) {
  const scores =
    review.skill !== null && `Skill ${review.skill} of 99, luck ${review.luck} of 100. `;
  const solverGame =
    review.solver_game && `The solver's game: ${capitals(review.solver_game.join(" "), game)}.`;
  return element(
    "div.card.stack",
    {},
    element("h3", { tabindex: -1 }, review.summary),
    element("p", {}, scores, solverGame),
    review.notes.map((note) => element("p.failure", {}, sentence(note))),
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
  const skill = turn.skill !== null && `Skill ${turn.estimated ? "about " : ""}${turn.skill}. `;
  const solver = turn.reason && `The solver would play ${capitals(turn.best, game)}. `;
  const splits = turn.splits.map((split) => splitFigure(split, game));
  return element(
    "li.turn",
    {},
    element(
      "div.spread",
      {},
      tileRow(turn, game, "medium"),
      element(TAGS[turn.grade], {}, turn.grade_text),
    ),
    element("p.note", {}, skill, left, turn.luck_text),
    solver && element("p.note", {}, solver, turn.reason),
    turn.why_text && element("div.why", {}, element("h4", {}, turn.why_text), splits),
  );
}

function shareText(plain) {
  const contrast = document.documentElement.classList.contains("contrast");
  const text = contrast ? plain.replaceAll("🟩", "🟧").replaceAll("🟨", "🟦") : plain;
  const grid = element("pre.share", {}, text);
  const outcome = element("span.note", { role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      fill(outcome, "Copied. ");
    } catch {
      getSelection().selectAllChildren(grid);
      fill(outcome, "Selected: copy it from here. ");
    }
  };
  const button = element("button", { onclick: copy }, "Copy share text");
  return element("div.spread", {}, grid, element("div", {}, outcome, button));
}
