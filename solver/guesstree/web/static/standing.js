// The figures of one puzzle's games, as History shows them.

import { element, unseen } from "./dom.js";
import { swings } from "./swings.js";
import { tally } from "./tally.js";
import { capitals, counted, dayOf, monthOf, number } from "./text.js";

const MONTHS_SHOWN = 12;
/** With games from fewer months than this, the latest games are drawn one by one too. */
const FEW_MONTHS = 3;
const GAMES_DRAWN = 10;

const card = (title, ...content) =>
  element("div.card.stack", {}, element("h3", {}, title), content);
const word = (text) => element("bdi.word", {}, capitals(text, {}));

/** `onOpen` is given a game whose review the player asks for. */
export function standing(games, onOpen) {
  const figures = tally(games);
  const open = (id) => onOpen(games.find((game) => game.id === id));
  return [
    headline(figures),
    distribution(figures),
    course(figures.months, games),
    figures.costliest_turns.length > 0 && costliestTurns(figures.costliest_turns, open),
    figures.costliest_openers.length > 0 && costliestOpeners(figures.costliest_openers),
  ];
}

function headline({ played, won, mean, streak, best_streak, cost, luck_guesses: luck }) {
  const figure = (name, text) =>
    element("div", {}, element("dt.eyebrow", {}, name), element("dd", {}, text));
  return element(
    "div.card.stack",
    {},
    element(
      "dl.headline",
      {},
      figure("Played", number(played)),
      figure("Won", number(won)),
      figure("Mean", mean?.toFixed(2) ?? "–"),
      figure("Streak", number(streak)),
    ),
    element(
      "p",
      {},
      `In a game your choices cost ${cost.toFixed(2)} guesses, and luck `,
      `${luck > 0 ? "saved" : "cost"} ${Math.abs(luck).toFixed(2)}. `,
      `Your best streak was ${number(best_streak)}.`,
    ),
  );
}

function distribution({ played, distribution: own, solver_distribution: solver }) {
  const most = Math.max(...Object.values(own), ...Object.values(solver));
  const bar = (side, name, count) =>
    element(
      "div.measure",
      {},
      element(`span.bar.${side}`, { "--share": count / most }),
      unseen(`${name}: `),
      number(count),
    );
  const row = (result) =>
    element(
      result === "lost" ? "li.lost" : "li",
      {},
      element("span", {}, result),
      element(
        "div",
        {},
        bar("own", "You", own[result]),
        bar("rival", "The solver", solver[result]),
      ),
    );
  const unknown = played - Object.values(solver).reduce((sum, count) => sum + count);
  return card(
    "Guesses taken",
    element(
      "p.note",
      {},
      [element("span.swatch.own"), "You "],
      [element("span.swatch.rival"), "The solver, on the same answers"],
      unknown > 0 && `, but for ${counted(unknown, "game")} whose answer it does not know`,
    ),
    element("ol.chart", {}, Object.keys(own).map(row)),
  );
}

function course(months, games) {
  const month = ({ month: name, played, won, mean, cost, luck_guesses: luck }) => {
    const notes = [`won ${won} of ${played}`, mean && `mean ${mean.toFixed(2)}`];
    const label = [monthOf(name), ...notes.map((note) => note && element("span.note", {}, note))];
    return { label, cost, luck };
  };
  const game = ({ date, answer, cost, luck_guesses: luck }) => {
    const label = [word(answer?.split(",")[0] ?? "?"), element("span.note", {}, dayOf(date))];
    return { label, cost, luck };
  };
  return [
    card("A game's choices and luck, by month", swings(months.slice(-MONTHS_SHOWN).map(month))),
    months.length < FEW_MONTHS &&
      games.length > 1 &&
      card("The latest games", swings(games.slice(-GAMES_DRAWN).map(game))),
  ];
}

function costliestTurns(turns, open) {
  const item = ({ id, date, turn, guess, best, cost }) =>
    element(
      "li",
      {},
      element(
        "button.line",
        { onclick: () => open(id) },
        element("span", {}, word(guess), ` cost ${cost.toFixed(2)}`),
        element(
          "span.note",
          {},
          `${dayOf(date)}, guess ${turn}`,
          best && [" · ", word(best), " was best"],
        ),
      ),
    );
  return card("The turns that cost the most", element("ol.ruled", {}, turns.map(item)));
}

function costliestOpeners(openers) {
  const item = ({ opener, played, cost }) =>
    element(
      "li.line",
      {},
      element("span", {}, word(opener), ` cost ${cost.toFixed(2)} in all`),
      element(
        "span.note",
        {},
        `${(cost / played).toFixed(2)} a game, over ${counted(played, "game")}`,
      ),
    );
  return card("The openers that cost the most", element("ol.ruled", {}, openers.map(item)));
}
