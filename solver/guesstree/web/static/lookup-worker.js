// The questions that solver.js answers on the static site: moves from trees and, where there is no
// engine, by entropy.

import { Solver } from "./solver.js";
import { jsonOf } from "./threads.js";

class Refusal extends Error {}

const [FEW, MOST_WORDS] = [5, 1000];

const files = new Map();
let solving = {};

const ROUTES = {
  async next(fields, treeOnly) {
    const { solver, clues, trees, fixed } = await gameOf(fields);
    const [tree, start] = [trees[0], clues.length ? null : trees[0]];
    const fromTree = { source: "tree", tree: tree?.name };
    if (start && !fields.used) return { ...start.start, guess: start.opening[0], ...fromTree };
    if (treeOnly && !fixed && !start && (fields.used || !tree)) return null;
    // With past answers only a tree's opener holds. One that cannot be fetched is done without.
    const loading = tree && !fields.used ? load(tree.file).catch(() => []) : [];
    const [game, atHand] = await Promise.all([solver(), loading]);
    const given = fixed ?? start?.opening[0];
    if (treeOnly && !given && !game.isOnTree(clues, atHand)) return null;
    const advice = game.advise(clues, [atHand].flat(), given) ?? refuse(game, clues);
    if (advice.source === "tree") return { ...advice, ...fromTree };
    return {
      ...advice,
      source: fixed ? "live" : given ? "tree" : "entropy",
      strategy: tree?.start.strategy,
    };
  },

  async suggest(fields) {
    const [{ solver, clues }, { guess }] = await Promise.all([gameOf(fields), this.next(fields)]);
    if (!clues.length) return { splits: [] }; // ranking every opener is too long a wait
    const last = clues.length + 1 === (await solver()).game.max_guesses;
    const others = (await solver())
      .rank(clues, FEW)
      .filter((each) => each.word !== guess && (each.possible || (each.groups > 1 && !last)));
    return { splits: [(await solver()).split(guess, clues), ...others].slice(0, FEW) };
  },

  async check(fields) {
    const { solver, clues } = await gameOf(fields);
    const game = await solver();
    const slip = (word, turn) => {
      if (!game.lists(word)) return "is in none of the lists";
      return game.allows(word, clues.slice(0, turn)) ? null : `breaks ${game.mode} mode`;
    };
    const words = [...clues.map((clue) => clue.split(":")[0]), ...fields.guess];
    return { slips: words.map(slip), words: words.map((word) => game.spelled(word) ?? word) };
  },

  async words(fields) {
    const { solver, clues } = await gameOf(fields);
    const { likely, obscure } = (await solver()).left(clues);
    const first = Object.entries(likely).slice(0, MOST_WORDS);
    return {
      boards: [{ likely: Object.fromEntries(first), obscure: obscure.slice(0, MOST_WORDS) }],
    };
  },
};

onmessage = async ({ data: { route, fields, treeOnly }, ports: [port] }) => {
  try {
    const body = await (route === "options"
      ? load("options.json")
      : ROUTES[route](fields, treeOnly));
    port.postMessage({ status: 200, body });
  } catch (failure) {
    port.postMessage({
      status: failure instanceof Refusal ? 422 : 0,
      body: { error: failure.message, clue: failure.cause },
    });
  }
};

/** `trees` are those that the game may still be on, best first. */
async function gameOf({ clue: clues = [], tree, answers, length, mode = "normal", opener, used }) {
  const options = await load("options.json");
  const game = tree
    ? options.trees.find(({ name }) => name === tree)
    : options.lists.find((list) => list.name === answers && list.length === Number(length));
  const [played, opening] = [clues.map((clue) => clue.split(":")[0]), opener?.split(",") ?? []];
  const kept = played.every((word, turn) => word === opening[turn]);
  const fixed = kept ? opening[played.length] : undefined;
  const rules = tree ? game.mode : mode;
  const follows = ({ opening }) => opening.every((word, turn) => word === (played[turn] ?? word));
  const suits = (each) =>
    each.mode === rules &&
    (fixed ? `${each.opening}` === `${opening}` : played.length ? follows(each) : each.best);

  async function solver() {
    const key = JSON.stringify([game.file, rules, used]);
    const data = await load(game.file);
    if (solving.key !== key) {
      solving = { key, solver: new Solver(data, { mode: rules, used: used?.split(",") }) };
    }
    return solving.solver;
  }
  const allowed = !fixed || !played.length || (await solver()).allows(fixed, clues);
  return { solver, clues, trees: game.trees.filter(suits), fixed: allowed ? fixed : undefined };
}

function refuse(solver, clues) {
  const nearest = solver.suspects(clues);
  throw new Refusal(
    nearest.length
      ? `no word fits. Check the colours of ${nearest.slice(0, 3).join(" or ")}.`
      : "no word fits, and more than one row seems wrong. Check their colours.",
    { cause: nearest[0] },
  );
}

function load(path) {
  if (!files.has(path)) {
    const loading = jsonOf(path);
    files.set(path, loading);
    loading.catch(() => files.delete(path));
  }
  return files.get(path);
}
