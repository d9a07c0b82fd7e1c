// The history: finished games with their figures. Its file is the one that history/file.py reads.

import { Table } from "./storage.js";

const STAMP = { format: "guesstree-history", version: 1 };

const table = new Table("history");

const isGame = (line) => !("game" in line);
const keyOf = (line) => (isGame(line) ? line.id : `lists ${line.lists}`);

export const cluesOf = (game) =>
  game.guesses.map((guess, at) => `${guess}:${game.turns[at].pattern}`);

/** A game that is kept twice on one day is still one game. */
const playOf = (game) => JSON.stringify([game.date, game.practice, game.answer, cluesOf(game)]);

export const listenToHistory = (listener) => table.listen(listener);

/** The games, oldest first. */
export async function keptGames() {
  const games = [...(await table.all()).values()].filter(isGame);
  return games.sort((a, b) =>
    a.date === b.date ? a.kept_at - b.kept_at : a.date < b.date ? -1 : 1,
  );
}

/** The date as the player's own calendar has it. */
export function dateOf(time) {
  const date = new Date(time);
  return new Date(time - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** A game for the history, from its review and the fields that it was reviewed with. */
export function keptGame(review, fields, { id, time, practice }) {
  const typed = ([name, value]) => [name, name === "loss_cost" ? Number(value) : value];
  const options = Object.entries(fields).filter(([, value]) => value);
  return {
    ...STAMP,
    id,
    date: dateOf(time),
    kept_at: time,
    practice,
    puzzle: review.puzzle,
    guesses: review.turns.map((turn) => turn.guess),
    answer: review.answer,
    solved: review.solved,
    par: review.par,
    cost: review.cost,
    luck_guesses: review.luck_guesses,
    turns: review.turns.map(({ pattern, best, cost }) => ({ pattern, best, cost })),
    solver_guesses: review.solver_game?.length ?? null,
    max_guesses: review.max_guesses,
    options: Object.fromEntries(options.map(typed)),
  };
}

/** Add the lines that the history lacks, and tell how many games that brought. */
export async function addToHistory(lines) {
  const kept = await table.all();
  const plays = new Set([...kept.values()].filter(isGame).map(playOf));
  const added = [];
  for (const line of lines) {
    if (kept.has(keyOf(line)) || (isGame(line) && plays.has(playOf(line)))) continue;
    kept.set(keyOf(line), line);
    if (isGame(line)) plays.add(playOf(line));
    added.push(line);
  }
  await table.put(added.map((line) => [keyOf(line), line]));
  navigator.storage?.persist?.().catch(() => {}); // so that a browser short of room spares it
  return added.filter(isGame).length;
}

/** Remove a game, and its lists unless another game was played on them. Returns those lines. */
export async function forget(id) {
  const game = await table.get(id);
  if (!game) return [];
  const sharers = game.lists && (await keptGames()).filter(({ lists }) => lists === game.lists);
  const lines = [game, sharers?.length === 1 && (await table.get(`lists ${game.lists}`))];
  const gone = lines.filter(Boolean);
  await table.put(gone.map((line) => [keyOf(line), null]));
  return gone;
}

export async function exportedHistory() {
  const lists = [...(await table.all()).values()].filter((line) => !isGame(line));
  const lines = [...lists, ...(await keptGames())].map((line) => `${JSON.stringify(line)}\n`);
  return new Blob(lines, { type: "application/jsonl" });
}

/** The `sound` lines of a file, and the numbers of those that are `damaged` or `later`. */
export function linesIn(text) {
  const read = { sound: [], damaged: [], later: [] };
  text.split("\n").forEach((spelled, at) => {
    if (!spelled.trim()) return;
    const line = parsed(spelled);
    if (line?.format === STAMP.format && line.version > STAMP.version) read.later.push(at + 1);
    else if (isSound(line)) read.sound.push(line);
    else read.damaged.push(at + 1);
  });
  return read;
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

const isText = (value) => typeof value === "string" && /^[^\p{Cc}\ufffd]{1,1000}$/u.test(value);
const isCount = (value) => Number.isInteger(value) && value >= 1 && value <= 1000;
const isFlag = (value) => typeof value === "boolean";
const isObject = (value) => value?.constructor === Object;
const isDate = (value) => /^\d{4}-\d\d-\d\d$/.test(value) && !Number.isNaN(Date.parse(value));
const orNull = (test) => (value) => value === null || test(value);
const listOf = (test) => (value) => Array.isArray(value) && value.length > 0 && value.every(test);
const having = (tests) => (value) =>
  isObject(value) && Object.entries(tests).every(([name, test]) => test(value[name]));

const isSoundLists = having({ lists: isText, game: isObject });
const isSoundGame = having({
  id: isText,
  date: isDate,
  kept_at: Number.isInteger,
  practice: isFlag,
  puzzle: isText,
  guesses: listOf(isText),
  answer: orNull(isText),
  solved: isFlag,
  par: orNull(Number.isFinite),
  cost: Number.isFinite,
  luck_guesses: Number.isFinite,
  turns: listOf(having({ pattern: isText, best: orNull(isText), cost: orNull(Number.isFinite) })),
  solver_guesses: orNull(isCount),
  max_guesses: Number.isInteger,
  options: isObject,
});

function isSound(line) {
  if (line?.format !== STAMP.format || line.version !== STAMP.version) return false;
  return isSoundLists(line) || (isSoundGame(line) && line.turns.length === line.guesses.length);
}
