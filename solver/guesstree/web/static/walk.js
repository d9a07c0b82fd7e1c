// One step of a walk through a tree: the way here, the move, and a button for each branch.

import { element, unseen } from "./dom.js";
import { widthOf } from "./patterns.js";
import { word } from "./splits.js";
import { counted, number, sentence } from "./text.js";
import { parseClue, spell, tileRow } from "./tiles.js";

/** `step` is the service's `branches` after `clues`. `onWalk` hears the clues to go to. */
export function walk(step, clues, game, onWalk) {
  const outlook =
    `${counted(step.remaining, game.noun)} left. ` +
    (clues.length >= game.maxGuesses
      ? `The game is lost, since it allows ${game.maxGuesses} guesses.`
      : `Expect ${step.expected.toFixed(2)} guesses, counting this one.`);
  const isLate = clues.length >= game.maxGuesses;
  const found = isLate ? "This is the answer, but the game is lost." : "This is the answer.";
  const branches = counted(step.branches.length, "branch", "branches");
  const item = (branch) =>
    element(
      "li",
      {},
      branchRow(branch, step, game, isLate, (clue) => onWalk([...clues, clue])),
    );
  return element(
    "div.card.stack",
    {},
    clues.length > 0 && trail(clues, game, onWalk),
    element(
      "div",
      {},
      element(
        "h3",
        { tabindex: -1 },
        element("span.eyebrow", {}, `Guess ${clues.length + 1} `),
        element("div.move", {}, word(step.guess, game)),
      ),
      element(
        "p.note",
        {},
        step.branches.some((branch) => branch.guess)
          ? `${outlook} Choose the ${game.rule.noun} to follow.`
          : found,
      ),
    ),
    element(
      "div.branch.note",
      { "aria-hidden": true, "--length": widthOf(game) },
      [branches, `${sentence(game.noun)}s left`, "Next"].map((text) => element("span", {}, text)),
    ),
    element("ol.branches", { "aria-label": branches }, step.branches.map(item)),
  );
}

function trail(clues, game, onWalk) {
  return element(
    "div.trail",
    {},
    element("button", { onclick: () => onWalk(clues.slice(0, -1)) }, "Back"),
    clues.map((clue) => tileRow(parseClue(clue), game, "small")),
  );
}

function branchRow(branch, step, game, isLate, onFollow) {
  const clue = { guess: step.guess, pattern: branch.pattern };
  const share = branch.remaining / step.branches[0].remaining;
  const cells = [
    tileRow(clue, game, "small"),
    element(
      "span.measure",
      {},
      element("span.bar", { "--share": share }),
      number(branch.remaining),
      unseen(" left, then "),
    ),
    branch.guess ? word(branch.guess, game) : element("span", {}, isLate ? "Lost" : "Solved"),
  ];
  if (!branch.guess) return element("div.branch", {}, cells);
  return element("button.branch", { onclick: () => onFollow(spell(clue)) }, cells);
}
