// Every game is a record that nothing replaces: a new game, or a link, brings a record of its own.
//
// A record is `{version, id, view, states, at, changed, previous}`. `states[at]` is the game as it
// stands, and the states around it are for Undo and Redo. `previous` is the game that it followed.
// One that a change of settings has put off `isAside`, until it is shown again.

import { recordInAddress, visit } from "./address.js";
import { Table, recall, remember, tellOf } from "./storage.js";

/** A game that is not in Wordle's colours has the later version, which an older page skips. */
const [VERSION, VERSION_WITH_FEEDBACK] = [2, 3];
const MOST_STEPS = 100;

const table = new Table("records");
/** The records that this tab has shown, the last shown last. Some are not stored. */
const seen = new Map();
/** The ids that could not be looked up. Each may be a stored game's, so no new record takes one. */
const unread = new Set();

export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(5)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

export const newRecord = (view, state, id = null) => ({
  version: VERSION,
  id: id && !unread.has(id) ? id : newId(),
  view,
  states: [state],
  at: 0,
});

export const stateOf = (record) => record.states[record.at];

export async function findRecord(id) {
  try {
    const stored = id && (await table.get(id));
    if ([VERSION, VERSION_WITH_FEEDBACK].includes(stored?.version)) return stored;
  } catch (failure) {
    unread.add(id);
    tellOf(failure);
  }
  return seen.get(id);
}

/** `leftAt` marks a game that is begun and not in the history, so that History can list it. */
export function storeRecords(...records) {
  for (const record of records) if (seen.has(record.id)) seen.set(record.id, record);
  return table.put(records.map((record) => [record.id, stamped(record)]));
}

function stamped(record) {
  const hasFeedback = ({ layout, settings }) => layout?.feedback ?? settings?.puzzle;
  return { ...record, version: record.states.some(hasFeedback) ? VERSION_WITH_FEEDBACK : VERSION };
}

/** Remove a record, and return a way to undo that. */
export async function forgetRecord(record) {
  await table.write([[record.id, null]]);
  seen.delete(record.id);
  return () => table.write([[record.id, record]]);
}

/** The games that were begun and are not in the history, the latest first. */
export const leftRecords = async () => [...(await table.all("leftAt")).values()].reverse();

/** Make this the game that its view opens on, where no address names another. */
export const makeLatest = ({ view, id }) =>
  remember("latest", { ...recall("latest"), version: VERSION, [view]: id });

/** Show a new record of the player's own in any view. */
export function visitNew(view, state) {
  const record = newRecord(view, state);
  makeLatest(record);
  storeRecords(record);
  visit({ view }, record.id);
}

/** A record from a link stays unstored, since the player has not changed it. */
function markAside(record, isAside) {
  const marked = { ...record, isAside };
  seen.set(record.id, marked);
  if (record.leftAt) storeRecords(marked);
  return marked;
}

/** Holds the record that one view has on show. Tabs that show the same record share each change. */
export class Desk {
  record = null;
  #view;
  #own;
  #openings = 0;

  /**
   * `blank()` gives the state of a new game, and `isBegun(state)` tells whether one has a move.
   * `isSame(state, linked)` tells whether a link names that very game. `show()` draws the view.
   * A game that `isFinal(state)` takes no more moves, so no change brings it into the history anew.
   */
  constructor(view, own) {
    [this.#view, this.#own] = [view, own];
    table.listen((ids) => ids.includes(this.record?.id) && this.#reread());
  }

  get now() {
    return stateOf(this.record);
  }

  /** Undo also leaves a game that was just started, for the one before it. */
  get canUndo() {
    return this.record.at > 0 || (Boolean(this.record.previous) && !this.#own.isBegun(this.now));
  }

  get canRedo() {
    return this.record.at < this.record.states.length - 1;
  }

  /** Show the record that the address names. `linked` is the state that it spells out, if any. */
  async open(linked) {
    const [id, opening] = [recordInAddress(), ++this.#openings];
    const ownId = id ?? this.record?.id ?? recall("latest")?.[this.#view];
    const found = await findRecord(ownId);
    if (opening !== this.#openings) return;
    const own = found ?? newRecord(this.#view, this.#own.blank(), ownId);
    const isOwn = !linked || (id && found) || this.#own.isSame(stateOf(own), linked);
    this.#place(isOwn ? own : newRecord(this.#view, linked, id));
  }

  /** Start another game. Back returns to this one, unless it was never begun. */
  start(state) {
    const isSpare = !this.record.states.some(this.#own.isBegun);
    const previous = isSpare ? this.record.previous : this.record.id;
    if (!isSpare) history.pushState(null, "");
    if (isSpare) table.put([[this.record.id, null]]);
    this.#keep({ ...newRecord(this.#view, state), previous });
  }

  /**
   * Put this game aside for one with other settings. That is the last one put aside whose state
   * `suits`, or the player's own if a link is on show, or else a new one in the state `fresh`.
   */
  async switchTo(suits, fresh) {
    const [left, opening] = [this.record, ++this.#openings];
    const latest = recall("latest")?.[this.#view];
    const stored = await leftRecords().catch(() => []);
    if (opening !== this.#openings) return;
    const waiting = [...stored, ...[...seen.values()].reverse()].find(
      (each) =>
        each.view === this.#view &&
        each.id !== left.id &&
        (each.isAside || each.id === latest) &&
        suits(stateOf(each)),
    );
    if (waiting) this.#return(waiting);
    else this.start(fresh);
    if (this.#own.isBegun(stateOf(left))) markAside(left, true);
  }

  /** A change that Undo takes back. */
  step(changes) {
    const { states, at } = this.record;
    const next = { ...this.now, ...changes };
    if (JSON.stringify(next) === JSON.stringify(this.now)) return this.#own.show();
    const kept = [...states.slice(0, at + 1), next].slice(-MOST_STEPS);
    this.#keep({ ...this.record, states: kept, at: kept.length - 1 });
  }

  /** A change that is part of the last step. */
  amend(changes) {
    const { states, at } = this.record;
    this.#keep({ ...this.record, states: states.with(at, { ...this.now, ...changes }) });
  }

  async undo() {
    if (this.record.at > 0) return this.#keep({ ...this.record, at: this.record.at - 1 });
    const previous = this.canUndo && (await findRecord(this.record.previous));
    if (previous) this.#return(previous);
  }

  redo() {
    if (this.canRedo) this.#keep({ ...this.record, at: this.record.at + 1 });
  }

  #return(record) {
    history.pushState(null, "");
    makeLatest(record);
    this.#place(record);
  }

  #keep(changed) {
    const now = Date.now();
    const isLeft = this.#own.isBegun(stateOf(changed)) && this.#own.onKept;
    const wasFinal = changed.id === this.record.id && this.#own.isFinal?.(this.now);
    const leftAt = wasFinal ? changed.leftAt : isLeft ? now : undefined;
    const record = { ...changed, changed: now, leftAt };
    makeLatest(record);
    storeRecords(record).then(() => this.#own.onKept?.(record.id));
    this.#place(record);
  }

  async #reread() {
    const { id } = this.record;
    const isForgotten = this.#own.isBegun(this.now) && !(await table.get(id).catch(() => true));
    if (isForgotten) seen.set(id, newRecord(this.#view, this.#own.blank(), id));
    const record = await findRecord(id);
    const isNews = record?.id === this.record.id && record.changed !== this.record.changed;
    if (isNews) this.#place(record);
  }

  #place(record) {
    seen.delete(record.id);
    seen.set(record.id, record);
    this.record = record.isAside ? markAside(record, false) : record;
    this.#own.show();
  }
}
