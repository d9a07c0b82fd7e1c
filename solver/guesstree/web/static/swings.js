// The picture of where guesses went. Bars to the right added some, and bars to the left saved some.

import { element } from "./dom.js";

/** A figure below this is written as zero. */
const SLIGHT = 0.005;
/** The least that the bars' full width stands for, so that a small figure looks small. */
const LEAST_SPAN = 1;

function signed(guesses, digits = 2) {
  const figure = Math.abs(guesses).toFixed(digits);
  return Number(figure) ? `${guesses > 0 ? "+" : "−"}${figure}` : figure;
}

/** Each row is `{label, cost, luck}`, where luck is the guesses saved. Null luck is not drawn. */
export function swings(rows, digits = 2) {
  const added = rows.flatMap(({ cost, luck }) => [cost, -luck]);
  const [saved, most] = [-Math.min(0, ...added), Math.max(0, ...added)];
  const spare = Math.max(0, LEAST_SPAN - saved - most) / 2;
  const span = saved + most + 2 * spare;
  const zero = (saved + spare) / span;
  const hasLuck = rows.some(({ luck }) => luck !== null);

  const bar = (kind, guesses) =>
    Math.abs(guesses) >= SLIGHT &&
    element(`span.swing.${kind}`, {
      "--start": zero + Math.min(0, guesses) / span,
      "--size": Math.abs(guesses) / span,
    });
  const figure = (guesses) =>
    element(Math.abs(guesses) >= SLIGHT ? "td" : "td.slight", {}, signed(guesses, digits));
  const row = ({ label, cost, luck }) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, label),
      element("td.track", { "--zero": zero }, bar("choices", cost), bar("luck", -luck)),
      figure(cost),
      hasLuck && figure(-luck),
    );
  const heading = (kind, text) =>
    element("th", { scope: "col" }, element(`span.swatch.${kind}`), text);
  const headings = [
    element("th", { scope: "col", colspan: 2 }, "Guesses"),
    heading("choices", "Choices"),
    hasLuck && heading("luck", "Luck"),
  ];
  return element(
    "table.swings",
    {},
    element("caption.note", {}, "+ is guesses added, − is guesses saved"),
    element("thead", {}, element("tr", {}, headings)),
    element("tbody", {}, rows.map(row)),
  );
}
