// Add up the figures that the history stores, as history/sums.py does for the terminal.

/** How many of the costliest turns and openers are named. */
const FEW = 5;
/** A cost below this is written as 0.00, and so is not worth naming. */
const SLIGHT = 0.005;

const sum = (figures) => figures.reduce((total, figure) => total + figure, 0);
const mean = (figures) => (figures.length ? sum(figures) / figures.length : null);
const costliest = (items) =>
  items
    .filter(({ cost }) => cost >= SLIGHT)
    .sort((a, b) => b.cost - a.cost)
    .slice(0, FEW);

function grouped(games, keyOf) {
  const groups = new Map();
  for (const game of games) {
    if (!groups.has(keyOf(game))) groups.set(keyOf(game), []);
    groups.get(keyOf(game)).push(game);
  }
  return groups;
}

/** The games of each puzzle by its title: real ones before practice, and the most played first. */
export function byPuzzle(games) {
  const groups = grouped(games, (game) => (game.practice ? "Practice: " : "") + game.puzzle);
  const order = ([, a], [, b]) => a[0].practice - b[0].practice || b.length - a.length;
  return new Map([...groups].sort(order));
}

/** The figures of some games of one puzzle, which are in the order played. */
export function tally(games) {
  const months = [...grouped(games, (game) => game.date.slice(0, 7))];
  return {
    ...totals(games),
    ...distributions(games),
    months: months.map(([month, own]) => ({ ...totals(own), month })),
    costliest_turns: costliest(games.flatMap(laterTurns)),
    costliest_openers: costliest([...grouped(games, (game) => game.guesses[0])].map(opener)),
  };
}

function totals(games) {
  const wins = games.filter((game) => game.solved).map((game) => game.guesses.length);
  let [streak, best] = [0, 0];
  for (const game of games) {
    streak = game.solved ? streak + 1 : 0;
    best = Math.max(best, streak);
  }
  return {
    played: games.length,
    won: wins.length,
    mean: mean(wins),
    streak,
    best_streak: best,
    cost: mean(games.map((game) => game.cost)),
    luck_guesses: mean(games.map((game) => game.luck_guesses)),
  };
}

function distributions(games) {
  const own = games.map((game) => (game.solved ? game.guesses.length : "lost"));
  const solver = games
    .filter((game) => game.solver_guesses)
    .map((game) => (game.solver_guesses > game.max_guesses ? "lost" : game.solver_guesses));
  const taken = [...new Set([...own, ...solver])].filter(Number.isInteger);
  const results = ["lost"];
  for (let guesses = Math.min(...taken); guesses <= Math.max(...taken); guesses++) {
    results.push(guesses);
  }
  const counts = (side) =>
    Object.fromEntries(results.map((each) => [each, side.filter((one) => one === each).length]));
  return { distribution: counts(own), solver_distribution: counts(solver) };
}

/** Openers have a list of their own. */
const laterTurns = ({ id, date, guesses, turns }) =>
  turns
    .map(({ best, cost }, at) => ({ id, date, turn: at + 1, guess: guesses[at], best, cost }))
    .slice(1);

const opener = ([word, games]) => ({
  opener: word,
  played: games.length,
  cost: sum(games.map((game) => game.turns[0].cost ?? 0)),
});
