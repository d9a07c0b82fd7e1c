// The static site's stand-in for the service: the same questions, answered from files.

import { Solver } from "./solver.js";

class Refusal extends Error {}

const [FEW, MOST_WORDS] = [5, 1000];
const SITE = new URL("../", import.meta.url);

const files = new Map();
let solving = {};

const ROUTES = {
  async next(fields) {
    const { solver, clues, trees, fixed } = await gameOf(fields);
    const start = clues.length ? null : trees[0];
    if (start && !fields.used) return { ...start.start, guess: start.opening[0], source: "tree" };
    // With past answers only a tree's opener holds. One that cannot be fetched is done without.
    const loading = fields.used
      ? []
      : trees.slice(0, 1).map(({ file }) => load(file).catch(() => []));
    const [game, ...atHand] = await Promise.all([solver(), ...loading]);
    return game.advise(clues, atHand.flat(), fixed ?? start?.opening[0]) ?? refuse(game, clues);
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

onmessage = async ({ data: { route, fields }, ports: [port] }) => {
  try {
    const body = await (route === "options" ? load("options.json") : ROUTES[route](fields));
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

/** A file under data/ is named after its content, so a copy never goes stale. */
function load(path) {
  if (!files.has(path)) {
    const loading = fetchOnce(new URL(path, SITE), path.startsWith("data/"));
    files.set(path, loading);
    loading.catch(() => files.delete(path));
  }
  return files.get(path);
}

async function fetchOnce(url, keep) {
  const cache =
    keep && (await self.caches?.open(`guesstree ${SITE.pathname} data`).catch(() => null));
  const kept = cache && (await cache.match(url));
  const reply = kept || (await fetch(url, keep ? {} : { cache: "no-cache" }));
  if (!reply.ok) throw new Error(`${url} is missing.`);
  if (cache && !kept) await cache.put(url, reply.clone()).catch(() => null);
  return reply.json();
}
