// A game that is finished in Solve or in Practice goes into the history by itself.

import { askAside, hasEngine } from "./api.js";
import { gameOfState } from "./games.js";
import { addToHistory, forget, keptGame } from "./kept.js";
import { findRecord, leftRecords, stateOf, storeRecords } from "./records.js";
import { closedClues, inPlay, isOver } from "./rows.js";

/** One record is dealt with at a time, so that a slow review cannot undo a later change. */
let queue = Promise.resolve();

/** The clues and any answer of a game that is won or lost. For any other it is null. */
export function endOf(view, state) {
  const game = gameOfState(state, view);
  if (view === "solve") {
    return isOver(inPlay(state.rows), game) ? { clue: closedClues(state.rows) } : null;
  }
  const isPlayedOut = state.solved || state.clues.length >= game.maxGuesses;
  return isPlayedOut ? { clue: state.clues, answer: state.answer } : null;
}

/**
 * Make the history agree with a record that has changed: a slip that is mended replaces the game
 * there, and a win that is undone takes it out. Where that fails, `catchUp` tries again.
 */
export function keepWhenFinished(id) {
  queue = queue.then(() => bringInLine(id)).catch(() => {});
  return queue;
}

/** Keep the games that were finished while the solver could not be reached. */
export async function catchUp() {
  for (const record of await leftRecords()) {
    if (endOf(record.view, stateOf(record))) await keepWhenFinished(record.id);
  }
}

async function bringInLine(id) {
  const record = await findRecord(id);
  const [state, practice] = [stateOf(record), record.view === "practice"];
  const end = hasEngine && endOf(record.view, state);
  if (!end) return forget(id);
  const { fields } = gameOfState(state, record.view);
  const review = await askAside("review", { ...fields, ...end });
  const latest = await findRecord(id);
  if (latest.changed !== record.changed) return; // its later change is next in the queue
  const [earlier] = await forget(id);
  const time = earlier?.kept_at ?? record.changed;
  await addToHistory([keptGame(review, fields, { id, time, practice })]);
  await storeRecords({ ...latest, leftAt: undefined });
}
