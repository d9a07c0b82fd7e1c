// The history's lines, in the browser's storage. The solver writes, checks and adds them up.
//
// Its last sums are stored too, so History opens at once, and without the solver.

import { askAside, hasEngine } from "./api.js";
import { Refusal } from "./failure.js";
import { gameOfState, offer } from "./games.js";
import { findRecord, forgetRecord, leftRecords, stateOf, storeRecords } from "./records.js";
import { closedClues, doubtedIn, inPlay, isOver } from "./rows.js";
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
async function askAbout(ask, { keys, text }, fields) {
  const reply = await ask("history", { lines: text, ...fields }, { byPost: true });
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

/** Store the sums of the `stored` lines as these `changes` will leave them. */
async function foresee(sums, stored, changes) {
  const after = new Map([...new Map([...stored, ...changes])].filter(([, line]) => line));
  const unreadable = sums.unreadable.filter((key) => after.get(key) === stored.get(key));
  await storeSums({ ...sums, unreadable }, spelled(after));
  navigator.storage?.persist?.().catch(() => {}); // so that a browser short of room spares it
}

/** Add the text of a file. This gives the number of `games` that it brought, and any `notes`. */
export async function importHistory(ask, text) {
  const [lines, stored] = [text.split("\n").map(parsed), await table.all()];
  const { added, notes, ...sums } = await askAbout(ask, spelled(stored), { add: textOf(lines) });
  const changes = Object.entries(added).map(([key, number]) => [key, lines[number - 1]]);
  await foresee(sums, stored, changes);
  await table.write(changes);
  return { games: changes.filter(([, line]) => isGame(line)).length, notes };
}

/**
 * Ask what keeping a game's line would do, since only the solver knows when two games are the same.
 * This gives the `line` as it would be stored, whether it `isNew`, the lines `replaced`, and the
 * `changes` to store after `ready()`. With `mayMend`, it may replace a game that differs by a slip.
 */
export async function ifKept(ask, own, mayMend = false) {
  const stored = await table.all();
  const fields = { keep: textOf([own]), may_mend: mayMend };
  const { kept, ...sums } = await askAbout(ask, spelled(stored), fields);
  const line = { ...JSON.parse(kept.line), options: own.options };
  const changes = [...new Map([...kept.replaced.map((id) => [id, null]), [kept.id, line]])];
  const replaced = kept.replaced.map((id) => stored.get(id));
  const ready = () => foresee(sums, stored, changes);
  return { line, isNew: kept.is_new, replaced, changes, ready };
}

/** Keep a game's line, and give what `ifKept` does. */
export async function keep(ask, own, mayMend) {
  const outcome = await ifKept(ask, own, mayMend);
  await outcome.ready();
  await table.write(outcome.changes);
  return outcome;
}

/** The line of a kept game, as played on this day. */
export const dated = (line, date) => ({ ...line, date, date_assumed: false });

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

/**
 * Remove a game, and its lists unless another game has them. Its record goes too, or a change to
 * that would keep it again. Returns a way to undo all that.
 */
export async function forget(key) {
  const [stored, record] = [await table.all(), await findRecord(key)];
  const name = stored.get(key)?.lists;
  const isShared = [...stored].some(
    ([own, line]) => own !== key && line.lists === name && isGame(line),
  );
  const gone = [...stored].filter(([own]) => own === key || (own === `lists ${name}` && !isShared));
  const restoreRecord = record && (await forgetRecord(record));
  await table.write(gone.map(([own]) => [own, null]));
  return () => Promise.all([table.write(gone), restoreRecord?.()]);
}

/** The line for a game's review and the `fields` of that. Without a `date`, today is assumed. */
export async function lineOf(ask, review, fields, { id, date, time = Date.now(), practice }) {
  const when = { date: date ?? dateOf(time), date_assumed: !date, kept_at: time };
  const own = { review: JSON.stringify(review), id, practice, ...when };
  return JSON.parse((await ask("keep", { ...fields, ...own })).line);
}

/** One record is dealt with at a time, so that a slow review cannot undo a later change. */
let queue = Promise.resolve();
/** The lines of games that were reopened, by id. One that ends again gets its date back. */
const withdrawn = new Map();
/** The ids of the finished games that the solver would not review, as they now stand. */
export const refused = new Set();

/**
 * Make the history agree with a record of Solve or Practice: a finished game goes in, a slip that
 * is mended replaces it, and a win that is undone takes it out. If that fails, `catchUp` retries.
 */
export function keepWhenFinished(id) {
  const note = (failure) => refused[failure instanceof Refusal ? "add" : "delete"](id);
  if (hasEngine) queue = queue.then(() => bringInLine(id)).then(note, note);
  return queue;
}

/** The line of a game, once any keeping that is under way has ended. */
export const settledLine = (id) => queue.then(() => table.get(id));

/** Keep the games that were finished while the solver or the storage could not be reached. */
export async function catchUp() {
  for (const record of await leftRecords().catch(() => [])) {
    if (endOf(record)) await keepWhenFinished(record.id);
  }
}

/** The clues and any answer of a game that is won or lost. For any other it is null. */
export function endOf(record) {
  const state = stateOf(record);
  const game = gameOfState(state, record.view);
  if (record.view === "solve") {
    const isEnded = isOver(inPlay(state.rows, game), game) && doubtedIn(state.rows) < 0;
    return isEnded ? { clue: closedClues(state.rows, game) } : null;
  }
  const isPlayedOut = state.solved || state.clues.length >= game.maxGuesses;
  return isPlayedOut ? { clue: state.clues, answer: state.answer } : null;
}

async function bringInLine(id) {
  const [record, stored] = [await findRecord(id), await table.get(id).catch(() => null)];
  if (!stored && !record?.leftAt) return; // it was kept before, and has been forgotten
  const end = endOf(record);
  if (!end && stored) withdrawn.set(id, stored);
  if (!end) return stored && table.put([[id, null]]);
  const { fields } = gameOfState(stateOf(record), record.view);
  const review = await askAside("review", { ...fields, ...end });
  const earlier = (await table.get(id).catch(() => null)) ?? withdrawn.get(id);
  const time = earlier?.kept_at ?? record.changed;
  const date = earlier?.date ?? dateOf(time);
  const own = { id, time, date, practice: record.view === "practice" };
  const { changes, ready } = await ifKept(askAside, await lineOf(askAside, review, fields, own));
  await ready();
  // If the record has changed meanwhile, that change is next in the queue.
  const isCurrent = async () => (await findRecord(id))?.changed === record.changed;
  const isStored = (await isCurrent()) && (await table.put(changes));
  if (isStored && (await isCurrent())) await storeRecords({ ...record, leftAt: undefined });
}
