// The history's lines, in the browser's storage. The solver writes, checks and adds them up.
//
// Its last sums are stored too, so History opens at once, and without the solver.

import { askAside, hasEngine } from "./api.js";
import { gameOfState, offer } from "./games.js";
import { findRecord, leftRecords, stateOf, storeRecords } from "./records.js";
import { closedClues, inPlay, isOver } from "./rows.js";
import { Table } from "./storage.js";
import { dateOf } from "./text.js";

/** It goes up whenever the page could not draw the sums that an earlier release has stored. */
const SUMS_VERSION = 1;
/** The options of a terminal's game that may hold a path. */
const FILES = ["answers", "guesses", "accepted", "tree"];

const [table, cache] = [new Table("history"), new Table("sums")];

export const listenToHistory = (listener) => table.listen(listener);
export const historyKeys = () => table.keys();
export const historyLine = (key) => table.get(key);

const isGame = (line) => !("game" in line);
const isObject = (value) => value?.constructor === Object;

/** The clues of a game's line. */
export const cluesOf = ({ guesses, turns }) =>
  guesses.map((guess, at) => `${guess}:${turns[at].pattern}`);

/** A line as it is sent. Its word lists and paths stay on the device, since no sum needs them. */
function brief(line) {
  if (isObject(line?.game)) return { ...line, game: {}, accepted: null, tree: null };
  if (isObject(line?.options)) return { ...line, options: { loss_cost: line.options.loss_cost } };
  return line;
}

/** A line that is undefined is left blank. */
const textOf = (lines) => lines.map((line) => JSON.stringify(brief(line))).join("\n");

/** The `keys` of these lines in a fixed order, and their `text` in that order. */
function spelled(stored) {
  const keys = [...stored.keys()].sort();
  return { keys, text: textOf(keys.map((key) => stored.get(key))) };
}

/** The route's reply, with its `unreadable` lines by key. */
async function askAbout(ask, { keys, text }, add) {
  const reply = await ask("history", { lines: text, add }, { byPost: true });
  return { ...reply, unreadable: reply.unreadable.map((number) => keys[number - 1]) };
}

async function storeSums(sums, { text }) {
  const stamped = { ...sums, version: SUMS_VERSION, edition: offer.edition, text };
  await cache.put([["history", stamped]]);
  return stamped;
}

/** The sums as they last were, or null. */
export async function lastSums() {
  const sums = await cache.get("history").catch(() => null);
  return sums?.version === SUMS_VERSION ? sums : null;
}

/** The sums of the history as it is, or null if it is empty. The `last` ones may still hold. */
export async function currentSums(ask, last) {
  const lines = spelled(await table.all());
  if (!lines.keys.length) return null;
  if (last?.text === lines.text && last.edition === offer.edition) return last;
  return storeSums(await askAbout(ask, lines), lines);
}

/**
 * Have the solver pick those of these lines that the history lacks. This gives them as `changes`
 * to store, with its `notes` on the others. The line under the key `replaced` is to go.
 */
async function additions(ask, lines, replaced) {
  const stored = await table.all();
  const changes = new Map(stored.delete(replaced) ? [[replaced, null]] : []);
  const { added, notes, ...sums } = await askAbout(ask, spelled(stored), textOf(lines));
  for (const [key, number] of Object.entries(added)) {
    stored.set(key, lines[number - 1]);
    changes.set(key, lines[number - 1]);
  }
  sums.unreadable = sums.unreadable.filter((key) => !changes.has(key));
  await storeSums(sums, spelled(stored));
  navigator.storage?.persist?.().catch(() => {}); // so that a browser short of room spares it
  return { changes: [...changes], notes };
}

/** Add the text of a file. This gives the number of `games` that it brought, and any `notes`. */
export async function importHistory(ask, text) {
  const { changes, notes } = await additions(ask, text.split("\n").map(parsed));
  await table.write(changes);
  return { games: changes.filter(([, line]) => isGame(line)).length, notes };
}

/** A line that is no JSON becomes null, which the solver then names as damaged. */
function parsed(text) {
  try {
    return text.trim() ? JSON.parse(text) : undefined;
  } catch {
    return null;
  }
}

/** The history's `file`, and the number of its `games`. It needs no solver. */
export async function exportHistory() {
  const lines = [...(await table.all()).values()];
  lines.sort((a, b) => (a.kept_at ?? 0) - (b.kept_at ?? 0));
  const texts = lines.map((line) => `${JSON.stringify(withoutPaths(line))}\n`);
  const file = new Blob(texts, { type: "application/jsonl" });
  return { file, games: lines.filter(isGame).length };
}

function withoutPaths(line) {
  const paths = FILES.filter((name) => typeof line.options?.[name] === "string");
  const names = paths.map((name) => [name, line.options[name].split(/[/\\]/).at(-1)]);
  return paths.length
    ? { ...line, options: { ...line.options, ...Object.fromEntries(names) } }
    : line;
}

/** Remove a game, and its lists unless another game has them. Returns a way to undo that. */
export async function forget(key) {
  const stored = await table.all();
  const name = stored.get(key)?.lists;
  const isShared = [...stored].some(
    ([own, line]) => own !== key && line.lists === name && isGame(line),
  );
  const gone = [...stored].filter(([own]) => own === key || (own === `lists ${name}` && !isShared));
  await table.write(gone.map(([own]) => [own, null]));
  return () => table.write(gone);
}

/** Whether the history has a game with the clues of this review, from any day. */
export async function hasReviewed({ turns }) {
  const clues = `${cluesOf({ guesses: turns.map((turn) => turn.guess), turns })}`;
  const lines = await table.all().catch(() => new Map());
  return [...lines.values()].some((line) => isGame(line) && `${cluesOf(line)}` === clues);
}

async function lineOf(ask, review, fields, { id, time, practice }) {
  const own = { review: JSON.stringify(review), id, date: dateOf(time), kept_at: time, practice };
  return JSON.parse((await ask("keep", { ...fields, ...own })).line);
}

/** Add a game that was played elsewhere, from its review and the fields of that review. */
export async function keepReviewed(ask, review, fields, id) {
  const line = await lineOf(ask, review, fields, { id, time: Date.now() });
  await table.write((await additions(ask, [line])).changes);
}

/** One record is dealt with at a time, so that a slow review cannot undo a later change. */
let queue = Promise.resolve();

/**
 * Make the history agree with a record of Solve or Practice: a finished game goes in, a slip that
 * is mended replaces it, and a win that is undone takes it out. If that fails, `catchUp` retries.
 */
export function keepWhenFinished(id) {
  if (hasEngine) queue = queue.then(() => bringInLine(id)).catch(() => {});
  return queue;
}

/** Keep the games that were finished while the solver or the storage could not be reached. */
export async function catchUp() {
  for (const record of await leftRecords().catch(() => [])) {
    if (endOf(record)) await keepWhenFinished(record.id);
  }
}

/** The clues and any answer of a game that is won or lost. For any other it is null. */
function endOf(record) {
  const state = stateOf(record);
  const game = gameOfState(state, record.view);
  if (record.view === "solve") {
    return isOver(inPlay(state.rows), game) ? { clue: closedClues(state.rows) } : null;
  }
  const isPlayedOut = state.solved || state.clues.length >= game.maxGuesses;
  return isPlayedOut ? { clue: state.clues, answer: state.answer } : null;
}

async function bringInLine(id) {
  const [record, earlier] = [await findRecord(id), await table.get(id).catch(() => null)];
  const end = endOf(record);
  if (!end) return earlier && table.put([[id, null]]);
  const { fields } = gameOfState(stateOf(record), record.view);
  const review = await askAside("review", { ...fields, ...end });
  const [time, practice] = [earlier?.kept_at ?? record.changed, record.view === "practice"];
  const line = await lineOf(askAside, review, fields, { id, time, practice });
  const { changes } = await additions(askAside, [line], id);
  // If the record has changed meanwhile, that change is next in the queue.
  const isCurrent = async () => (await findRecord(id))?.changed === record.changed;
  const isStored = (await isCurrent()) && (await table.put(changes));
  if (isStored && (await isCurrent())) await storeRecords({ ...record, leftAt: undefined });
}
