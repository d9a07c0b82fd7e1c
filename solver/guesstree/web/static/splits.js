// How a guess splits the words left: its label, its bar and its figures.

import { element } from "./dom.js";
import { capitals, counted, number, percent } from "./text.js";

/** With `onPick`, the word is a button that plays it. */
export function splitFigure(split, game, onPick) {
  const label = split.possible
    ? element("span.tag.good", {}, "Possible answer")
    : element("span.tag", {}, "Narrows it down");
  const guesses = split.value ?? split.mean; // with losses counted, as the splits are sorted
  const mean = guesses && `${split.estimated ? "about " : ""}${guesses.toFixed(2)} guesses`;
  const wins =
    split.win_chance > 0 && split.win_chance < 0.995 ? `, wins ${percent(split.win_chance)}` : "";
  const worth = element("span.note", {}, mean ? mean + wins : `${split.bits.toFixed(2)} bits`);
  const likely = split.likely_left ?? split.words_left;
  const leaves =
    likely < split.words_left
      ? `leaves about ${likely.toFixed(1)} likely words`
      : `largest ${number(split.largest)}, leaves about ${likely.toFixed(1)}`;
  const figures = `${counted(split.groups, "group")}, ${leaves}`;
  return element(
    "div.split",
    {},
    element("div.title", {}, word(split.word, game, onPick), label, worth),
    groupsBar(split.sizes),
    element("p.note", {}, figures),
  );
}

export function word(text, game, onPick, aside) {
  const shown = capitals(text, game);
  if (!onPick) return element("bdi.word", {}, shown);
  return element(
    "button.word",
    { "aria-label": `Play ${shown}`, onclick: () => onPick(text) },
    element("bdi", {}, shown),
    aside && element("span.note", {}, ` ${aside}`),
  );
}

/** A stripe for each group, as wide as its share of the words: the finer, the better the guess. */
function groupsBar(sizes) {
  let end = 0;
  const stripes = sizes.map((size) =>
    element("rect", { x: (end += size) - size, width: size, height: 1 }),
  );
  const shape = { viewBox: `0 0 ${end} 1`, preserveAspectRatio: "none", "aria-hidden": true };
  return element("svg.groups", shape, stripes);
}
