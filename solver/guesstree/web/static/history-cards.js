// The figures of one puzzle's games, as History shows them.

import { element, unseen } from "./dom.js";
import { swings } from "./swings.js";
import { capitals, counted, dayOf, monthOf, number } from "./text.js";

const MONTHS_SHOWN = 12;
/** With games from fewer months than this, the latest games are drawn one by one too. */
const FEW_MONTHS = 3;
const GAMES_DRAWN = 10;

const card = (title, ...content) =>
  element("div.card.stack", {}, element("h3", {}, title), content);
const word = (text) => element("bdi.word", {}, capitals(text, {}));

/** `sums` are those of the puzzle, and `onOpen` is given the id of a game to review. */
export const cardsOf = (sums, games, onOpen) => [
  headline(sums),
  distribution(sums),
  ...course(sums.months, games),
  sums.costliest_turns.length > 0 && costliestTurns(sums.costliest_turns, onOpen),
  sums.costliest_openers.length > 0 && costliestOpeners(sums.costliest_openers),
];

function headline({ played, won, streak, best_streak, account }) {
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
      figure("Mean", account.rounded_wins?.guesses.toFixed(2) ?? "–"),
      figure("Streak", number(streak)),
    ),
    element("p", {}, account.text),
    element("p.note", {}, `Your best streak was ${number(best_streak)}.`),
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

/** Only wins are drawn, since one loss would dwarf them all. */
function course(months, games) {
  const note = (text) => element("span.note", {}, text);
  const month = ({ month: name, played, won, account: { rounded_wins: wins } }) => ({
    label: [
      monthOf(name),
      note(`won ${won} of ${played}`),
      wins && note(`mean ${wins.guesses.toFixed(2)}`),
    ],
    cost: wins?.cost ?? 0,
    luck: wins?.luck_guesses ?? 0,
  });
  const game = ({ date, answer, rounded }) => ({
    label: [word(answer?.split(",")[0] ?? "?"), note(dayOf(date))],
    cost: rounded.cost,
    luck: rounded.luck_guesses,
  });
  const wins = games.filter(({ solved }) => solved);
  return [
    wins.length > 0 &&
      card("A win's choices and luck, by month", swings(months.slice(-MONTHS_SHOWN).map(month))),
    months.length < FEW_MONTHS &&
      wins.length > 1 &&
      card("The latest wins", swings(wins.slice(-GAMES_DRAWN).map(game), 1)),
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
