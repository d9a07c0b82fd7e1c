// The browser's storage. Where it is full, refused or closed, the page says so. A game then goes on
// from memory, but nothing is taken for empty, or said to be stored, because of a failure.

import { byId, element, fill } from "./dom.js";

/** Two copies of the page on one host each have their own storage. */
export const PREFIX = `guesstree${location.pathname.replace(/\/(index\.html)?$/, "")}.`;

const FULL = "This browser's storage is full. Free some space, or export your history.";
const REFUSED =
  "This browser refuses to store anything for this page. Allow it to store site data, or export " +
  "your history.";
const CLOSED = "This browser has closed the page's storage, and will not open it. Reload the page.";

function failureOf(cause, wasOpen = false) {
  const message = cause?.name === "QuotaExceededError" ? FULL : wasOpen ? CLOSED : REFUSED;
  return new Error(message, { cause });
}

/** Say that the page goes on from memory. */
export function tellOf(failure) {
  const message = `${failure.message} What you play meanwhile is lost when you close the page.`;
  const alert = byId("storage-failure");
  if (alert.textContent !== message) fill(alert, element("p.failure", {}, message));
}

/** What could not be stored, by name. */
const unstored = new Map();

/** A small value, which is at hand at once. */
export function recall(name) {
  try {
    return unstored.get(name) ?? JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

/** Whether the value was stored. Null removes it. */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unstored.delete(name);
    return true;
  } catch (failure) {
    unstored.set(name, value);
    tellOf(failureOf(failure));
    return false;
  }
}

/** A browser may close a database at any time, as iOS does to an app in the background. */
class Database {
  /** Until it has opened once, the browser is taken to refuse it. */
  wasOpen = false;
  #name;
  #create;
  #opening = null;

  constructor(name, create) {
    [this.#name, this.#create] = [name, create];
  }

  /**
   * Run `work(store)` in one transaction, and give the results of the requests that it returns.
   * If that fails, the database is opened again for a second try.
   */
  async run(store, mode, work) {
    try {
      return await this.#attempt(store, mode, work).catch(() => this.#attempt(store, mode, work));
    } catch (cause) {
      throw failureOf(cause, this.wasOpen);
    }
  }

  async #attempt(store, mode, work) {
    const opening = (this.#opening ??= this.#open());
    try {
      return await resultsOf((await opening).transaction(store, mode), store, work);
    } catch (cause) {
      if (this.#opening === opening) this.#opening = null;
      throw cause;
    }
  }

  async #open() {
    const request = indexedDB.open(PREFIX + this.#name, 1);
    request.onupgradeneeded = () => this.#create(request.result);
    await new Promise((resolve, reject) => {
      request.onsuccess = resolve;
      request.onerror = () => reject(request.error);
    });
    this.wasOpen = true;
    request.result.onversionchange = () => request.result.close();
    return request.result;
  }
}

const resultsOf = (transaction, store, work) =>
  new Promise((resolve, reject) => {
    transaction.onabort = () => reject(transaction.error);
    try {
      const requests = work(transaction.objectStore(store));
      transaction.oncomplete = () => resolve(requests.map((request) => request.result));
      transaction.commit(); // now, so that it is stored even if the page closes this instant
    } catch (cause) {
      reject(cause);
      transaction.abort();
    }
  });

const games = new Database("games", (database) => {
  database.createObjectStore("records").createIndex("leftAt", "leftAt");
  database.createObjectStore("history");
});
/** What is here can be worked out again, so nobody is told if it is lost. */
const cache = new Database("cache", (database) => database.createObjectStore("sums"));
const DATABASES = { records: games, history: games, sums: cache };

/**
 * Values by key, as many as a player gathers in years. Other tabs hear of each change.
 * A read fails if the storage does, and so never passes for a table that has less.
 */
export class Table {
  #name;
  #database;
  #channel;
  #unstored = new Map();

  constructor(name) {
    [this.#name, this.#database] = [name, DATABASES[name]];
    this.#channel = new BroadcastChannel(PREFIX + name);
  }

  /** `listener` is given the keys that another tab has changed. */
  listen(listener) {
    this.#channel.addEventListener("message", ({ data }) => listener(data));
  }

  async get(key) {
    if (this.#unstored.has(key)) return this.#unstored.get(key);
    const [value] = await this.#database.run(this.#name, "readonly", (store) => [store.get(key)]);
    return value;
  }

  async keys() {
    const [stored = []] = await this.#survey((store) => [store.getAllKeys()]);
    const keys = [...stored, ...this.#unstored.keys()];
    return new Set(keys.filter((key) => this.#unstored.get(key) !== null));
  }

  /** Every value, or those that have the field `index`, as a map by key. */
  async all(index) {
    const [keys = [], values = []] = await this.#survey((store) => {
      const source = index ? store.index(index) : store;
      return [source.getAllKeys(), source.getAll()];
    });
    const pairs = new Map([...keys.map((key, at) => [key, values[at]]), ...this.#unstored]);
    return new Map([...pairs].filter(([, value]) => value && (!index || value[index])));
  }

  /** Store all of these pairs, or fail and change nothing. Null removes a value. */
  async write(pairs) {
    await this.#write(() => pairs);
    for (const [key] of pairs) this.#unstored.delete(key);
    this.#announce(pairs);
  }

  /** As `write`, but pairs that cannot be stored stay in memory. Tells whether they were stored. */
  async put(pairs) {
    for (const [key, value] of pairs) this.#unstored.set(key, value);
    // A second try must not overwrite what a later call has put.
    const latest = () => pairs.filter(([key, value]) => this.#unstored.get(key) === value);
    try {
      await this.#write(latest);
    } catch (failure) {
      if (this.#database !== cache) tellOf(failure);
      return false;
    }
    for (const [key] of latest()) this.#unstored.delete(key);
    this.#announce(pairs);
    return true;
  }

  #write(pairsNow) {
    return this.#database.run(this.#name, "readwrite", (store) =>
      pairsNow().map(([key, value]) =>
        value === null ? store.delete(key) : store.put(value, key),
      ),
    );
  }

  #announce(pairs) {
    this.#channel.postMessage(pairs.map(([key]) => key));
  }

  /** Read the whole table. Where the browser refuses storage, it has only what is in memory. */
  async #survey(work) {
    try {
      return await this.#database.run(this.#name, "readonly", work);
    } catch (failure) {
      tellOf(failure);
      if (this.#database.wasOpen) throw failure;
      return [];
    }
  }
}
