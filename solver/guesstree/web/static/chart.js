// The guess distributions of the trees for one game, as bars and as a table.

import { element, unseen } from "./dom.js";
import { capitals, counted, number, sentence } from "./text.js";

const SERIES = 5;
const PROOFS = { full: "over every opener", opener: "given its opening" };

const BY_WEIGHT = "* By weight. The bars and the worst game count each answer once.";

const series = (index) => ({ "--series": `var(--series-${index % SERIES})` });

/** `trees` are standings from the service, all for one game. */
export function chart(trees, game) {
  const claiming = trees.filter((tree) => PROOFS[tree.proof]);
  return element(
    "div.card.stack",
    {},
    element(
      "div",
      {},
      element("h3", {}, "Answers by guesses taken"),
      element("p.note", {}, sentence(trees[0].game)),
    ),
    bars(trees),
    table(trees, game),
    trees[0].weighted && element("p.note", {}, BY_WEIGHT),
    claiming.map((tree) => element("p.note", {}, `${tree.name} claims a proof ${PROOFS[tree.proof]}.`)),
  );
}

function bars(trees) {
  const most = Math.max(...trees.flatMap((tree) => Object.values(tree.distribution)));
  const bar = (guesses) => (tree, index) => {
    const count = tree.distribution[guesses] ?? 0;
    return element(
      "div.measure",
      { title: tree.name },
      element("span.bar", { ...series(index), "--share": count / most }),
      unseen(`${tree.name}: `),
      number(count),
    );
  };
  const group = (_, index) =>
    element(
      "li",
      {},
      element("span", { "aria-hidden": true }, `${index + 1}`),
      unseen(counted(index + 1, "guess", "guesses")),
      element("div", {}, trees.map(bar(index + 1))),
    );
  return element(
    "ol.chart",
    {},
    Array.from({ length: Math.max(...trees.map((tree) => tree.worst)) }, group),
  );
}

function table(trees, game) {
  const star = trees[0].weighted ? "*" : "";
  const heading = ["Tree", "Opener", `Mean${star}`, "Worst", `Lost${star}`].map((text) =>
    element("th", { scope: "col" }, text),
  );
  const row = (tree, index) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, element("span.swatch", series(index)), tree.name),
      [
        capitals(tree.opening.join(" "), game),
        tree.mean.toFixed(4),
        `${tree.worst}`,
        `${Number((100 * tree.lost_share).toPrecision(2))}%`,
      ].map((text) => element("td", {}, text)),
    );
  return element(
    "table",
    {},
    element("thead", {}, element("tr", {}, heading)),
    element("tbody", {}, trees.map(row)),
  );
}
