// Version 1 of the storage had one story for each view, with all its games and settings in it.

import { gameOf, isMissing } from "./games.js";
import { hasPreferences, setPreferences } from "./preferences.js";
import { makeLatest, newRecord, stateOf, storeRecords } from "./records.js";
import { recall, remember } from "./storage.js";

const READERS = { solve: solveRecords, practice: practiceRecords, review: reviewRecords };

/**
 * Turn what version 1 stored into preferences and records. The old items stay until the promise
 * `earlierIsGone` resolves, since till then the static site may open offline as the old page. The
 * player may play on there, so `converted` notes what has been taken, and the rest is taken later.
 */
export async function migrate(earlierIsGone) {
  const before = new Set(recall("converted")?.taken);
  const taken = new Set(before);
  const old = new Map();

  const [settings, contrast] = [recall("settings"), recall("contrast")];
  if (settings || contrast !== null) {
    const [{ used = "", ...solve }, text] = [settings ?? {}, JSON.stringify([settings, contrast])];
    const isNews = !before.has(text) && (before.size || !hasPreferences());
    if (!isNews || setPreferences({ contrast, used, solve })) {
      taken.add(text);
      old.set("settings", settings).set("contrast", contrast);
    }
  }
  for (const [view, read] of Object.entries(READERS)) {
    const story = recall(`${view}.story`);
    if (story?.version !== 1 || !story.states?.[story.at]) continue;
    const news = read(story).filter((record) => !before.has(textOf(record)));
    const records = news.map((record) => ({ ...record, changed: Date.now() }));
    if (records.length) makeLatest(records.at(-1));
    if (!(await storeRecords(...records))) continue;
    for (const record of records) taken.add(textOf(record));
    old.set(`${view}.story`, story);
  }
  if (!old.size) return;
  if (earlierIsGone) remember("converted", { version: 2, taken: [...taken] });
  Promise.resolve(earlierIsGone).then(() => forget(old));
}

const textOf = (record) => JSON.stringify([record.view, stateOf(record)]);

/** Remove the old items, unless a tab with the old page has changed one since they were read. */
function forget(old) {
  const isAsRead = ([name, value]) => JSON.stringify(recall(name)) === JSON.stringify(value);
  if (![...old].every(isAsRead)) return;
  for (const name of [...old.keys(), "converted"]) remember(name, null);
}

/** The story had rows for each shape of game. Each shape becomes a record, the one on show last. */
function solveRecords(story) {
  const shapes = new Set(story.states.flatMap((state) => Object.keys(state.rows)));
  const records = [...shapes].map((shape) => {
    const [length, boards] = shape.split(" ").map(Number);
    const isOfShape = (settings) =>
      settings && (isMissing(settings) || gameOf(settings).length === length);
    const fits = ({ settings }) => isOfShape(settings) && (settings.boards ?? 1) === boards;
    const settings = [...story.states, stateOf(story)].findLast(fits)?.settings ?? {
      answers: "likely",
      length,
      boards,
    };
    const layout = { ...gameOf(settings).layout, length, boards };
    const states = story.states.map((state) => ({
      settings: withoutPast(fits(state) ? state.settings : settings),
      layout,
      rows: state.rows[shape] ?? [],
    }));
    const record = { ...newRecord("solve"), states, at: story.at };
    const leftAt = stateOf(record).rows.length ? Date.now() : undefined;
    return { record: { ...record, leftAt }, wasOnShow: fits(stateOf(story)) };
  });
  return records.sort((a, b) => a.wasOnShow - b.wasOnShow).map(({ record }) => record);
}

const withoutPast = ({ used: _, ...settings }) => settings;

/** The story had a round for each choice of rules, and earlier rounds behind its Undo. */
function practiceRecords(story) {
  const games = new Map();
  for (const { settings, rounds } of [...story.states, stateOf(story)]) {
    for (const [rules, round] of Object.entries(rounds)) {
      const { used, ...named } = Object.fromEntries(new URLSearchParams(rules));
      const key = `${rules} ${round.seed}`;
      const isOnShow = settings && JSON.stringify(gameOf(named).settings) === rulesOf(settings);
      const own = isOnShow ? settings : (games.get(key)?.settings ?? named);
      const { seed, clues, solved, answer } = games.get(key)?.answer ? games.get(key) : round;
      const kept = { ...own, used: used ? (own.used ?? "") : "" };
      if (isOnShow) games.delete(key);
      games.set(key, { settings: kept, layout: gameOf(own).layout, seed, clues, solved, answer });
    }
  }
  return [...games.values()].map((state) => ({
    ...newRecord("practice", state),
    leftAt: state.clues.length ? Date.now() : undefined,
  }));
}

const rulesOf = (settings) =>
  JSON.stringify(gameOf({ ...settings, strategy: null, opener: null }).settings);

/** The story had three boxes, and the fields that were last sent from them or from a link. */
function reviewRecords(story) {
  const { settings, form, asked } = stateOf(story);
  const words = asked?.fields.clue?.join("\n") ?? form.guesses;
  const lines = [form.share, words, form.answer && `answer: ${form.answer}`];
  const text = lines.filter(Boolean).join("\n");
  const state = { settings: settings && withoutPast(settings), text, asked: asked && text };
  return text ? [newRecord("review", state)] : [];
}
