// The guess distributions of the trees for one game, as bars and as a table.

import { element, unseen } from "./dom.js";
import { capitals, counted, number, percent, sentence } from "./text.js";

const PROOFS = { full: "over every opener", opener: "given its opening" };

/** Each tree's hue is a golden angle from the last, so that none repeats. */
const series = (index) => ({ "--hue": (145 + index * 137.5) % 360 });

/** `trees` are standings from the service, all for one game, best first. One is `chosen`. */
export function chart(trees, chosen, game) {
  const [{ weighted }, claiming] = [trees[0], trees.filter((tree) => PROOFS[tree.proof])];
  const byWeight = weighted ? ", with likelier answers counting for more" : "";
  return element(
    "div.card.stack",
    {},
    element(
      "div",
      {},
      element("h3", {}, `${weighted ? "Games" : "Answers"} by guesses taken`),
      element("p.note", {}, sentence(trees[0].game)),
    ),
    table(trees, chosen, game),
    bars(trees),
    element(
      "p.note",
      {},
      `Mean is the guesses that a game takes on average${byWeight}. Margin is what it adds to the best.`,
    ),
    claiming.map((tree) =>
      element("p.note", {}, `${tree.name} claims a proof ${PROOFS[tree.proof]}.`),
    ),
  );
}

function bars(trees) {
  const most = Math.max(...trees.flatMap((tree) => Object.values(tree.shares)));
  const bar = (guesses) => (tree, index) => {
    const share = tree.shares[guesses] ?? 0;
    return element(
      "div.measure",
      {},
      element(trees.length > 1 ? "span.name" : "span.unseen", { title: tree.name }, tree.name),
      element(
        "span.measure",
        {},
        element("span.bar", { ...series(index), "--share": share / most }),
        tree.weighted ? percent(share) : number(tree.distribution[guesses] ?? 0),
      ),
    );
  };
  const group = (_, index) => {
    const lost = index >= trees[0].max_guesses;
    return element(
      lost ? "li.lost" : "li",
      {},
      element(
        "span",
        {},
        `${index + 1}`,
        unseen(counted(index + 1, "guess", "guesses").replace(/^\d+/, "")),
        lost && " lost",
      ),
      element("div", {}, trees.map(bar(index + 1))),
    );
  };
  return element(
    "ol.chart",
    {},
    Array.from({ length: Math.max(...trees.map((tree) => tree.worst)) }, group),
  );
}

function table(trees, chosen, game) {
  const heading = ["Tree", "Mean", "Margin", "Worst", "Lost"].map((text) =>
    element("th", { scope: "col" }, text),
  );
  const row = (tree, index) =>
    element(
      "tr",
      { "aria-current": tree.name === chosen ? "true" : null },
      element(
        "th",
        { scope: "row" },
        element("span.swatch", series(index)),
        `${tree.name} `,
        element("bdi.note", {}, capitals(tree.opening.join(" "), game)),
      ),
      [
        tree.mean.toFixed(4),
        `+${(tree.mean - trees[0].mean).toFixed(3)}`,
        `${tree.worst}`,
        percent(tree.lost_share),
      ].map((text) => element("td", {}, text)),
    );
  return element(
    "table",
    {},
    element("thead", {}, element("tr", {}, heading)),
    element("tbody", {}, trees.map(row)),
  );
}
