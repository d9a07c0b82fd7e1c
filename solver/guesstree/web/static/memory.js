// What the page remembers. The browser's storage has the games; the address only shows them.

import { query } from "./api.js";

const MOST_STEPS = 100;
const PREFIX = `guesstree${location.pathname.replace(/\/(index\.html)?$/, "")}.`;

export const address = () => new URLSearchParams(location.search);

export const link = (fields) => `?${query(fields)}`;

/** Whether someone came to this address by a link, and not by a reload or the Back button. */
export const isLinked = () => !history.state?.own;

/** With `step`, the browser's Back button returns to the address before. */
export function setAddress(fields, { step = false } = {}) {
  const wanted = link({ ...fields, used: null });
  if (wanted === location.search && !isLinked()) return;
  history[step ? "pushState" : "replaceState"]({ own: true }, "", wanted);
}

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // A browser that refuses storage only makes the page forgetful.
  }
}

/** One view's game, with every change to it. All tabs share it, so none overwrites another. */
export class Story {
  #name;
  #onChange;
  #kept;

  /** `onChange` hears of every change, in this tab or in another. */
  constructor(name, start, onChange) {
    [this.#name, this.#onChange] = [`${name}.story`, onChange];
    this.#kept = { version: 1, states: [start], at: 0 };
    this.#reread();
    addEventListener("storage", ({ key }) => {
      if (key === PREFIX + this.#name && this.#reread()) onChange();
    });
  }

  get now() {
    return this.#kept.states[this.#kept.at];
  }

  get canUndo() {
    return this.#kept.at > 0;
  }

  get canRedo() {
    return this.#kept.at < this.#kept.states.length - 1;
  }

  /** A change that Undo takes back. */
  step(changes) {
    const next = { ...this.now, ...changes };
    if (JSON.stringify(next) === JSON.stringify(this.now)) return this.#onChange();
    const states = [...this.#kept.states.slice(0, this.#kept.at + 1), next].slice(-MOST_STEPS);
    this.#keep({ states, at: states.length - 1 });
  }

  /** A change that is part of the last step. */
  amend(changes) {
    this.#keep({ states: this.#kept.states.with(this.#kept.at, { ...this.now, ...changes }) });
  }

  undo() {
    if (this.canUndo) this.#keep({ at: this.#kept.at - 1 });
  }

  redo() {
    if (this.canRedo) this.#keep({ at: this.#kept.at + 1 });
  }

  #keep(changes) {
    remember(this.#name, (this.#kept = { ...this.#kept, ...changes }));
    this.#onChange();
  }

  #reread() {
    const kept = recall(this.#name);
    const sound = kept?.version === 1 && kept.states?.[kept.at];
    if (sound) this.#kept = kept;
    return sound;
  }
}
