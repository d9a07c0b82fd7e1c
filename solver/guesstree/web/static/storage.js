// The browser's storage. Where it is full or refused the page goes on from memory, and says so.

import { byId, element, fill } from "./dom.js";

/** Two copies of the page on one host each have their own storage. */
export const PREFIX = `guesstree${location.pathname.replace(/\/(index\.html)?$/, "")}.`;

const FULL =
  "This browser's storage is full, so what you play now is lost when you close the page. " +
  "Free some space, or export your history.";
const REFUSED =
  "This browser refuses to store anything for this page, so your games and settings are lost " +
  "when you close it. Allow it to store site data, or export your history.";

function tellOf(failure) {
  const message = failure?.name === "QuotaExceededError" ? FULL : REFUSED;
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
    tellOf(failure);
    return false;
  }
}

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openDatabase() {
  const opening = indexedDB.open(`${PREFIX}games`, 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("records").createIndex("leftAt", "leftAt");
    opening.result.createObjectStore("history");
  };
  return resultOf(opening);
}

const database = await openDatabase().catch(tellOf);

/** Values by key, as many as a player gathers in years. Other tabs hear of each change. */
export class Table {
  #name;
  #channel;
  #unstored = new Map();

  constructor(name) {
    this.#name = name;
    this.#channel = new BroadcastChannel(PREFIX + name);
  }

  /** `listener` is given the keys that another tab has changed. */
  listen(listener) {
    this.#channel.addEventListener("message", ({ data }) => listener(data));
  }

  async get(key) {
    if (this.#unstored.has(key)) return this.#unstored.get(key);
    return this.#read((store) => store.get(key));
  }

  /** Every value, or those that have the field `index`, as a map by key. */
  async all(index) {
    const source = (store) => (index ? store.index(index) : store);
    const [keys = [], values = []] = await Promise.all([
      this.#read((store) => source(store).getAllKeys()),
      this.#read((store) => source(store).getAll()),
    ]);
    const pairs = new Map([...keys.map((key, at) => [key, values[at]]), ...this.#unstored]);
    return new Map([...pairs].filter(([, value]) => value && (!index || value[index])));
  }

  /** Store all of these pairs or none, and tell whether that worked. Null removes a value. */
  async put(pairs) {
    for (const [key, value] of pairs) this.#unstored.set(key, value);
    try {
      await this.#write(pairs);
    } catch (failure) {
      tellOf(failure);
      return false;
    }
    for (const [key, value] of pairs) {
      if (this.#unstored.get(key) === value) this.#unstored.delete(key);
    }
    this.#channel.postMessage(pairs.map(([key]) => key));
    return true;
  }

  async #read(ask) {
    try {
      return await resultOf(ask(database.transaction(this.#name).objectStore(this.#name)));
    } catch (failure) {
      tellOf(failure);
    }
  }

  #write(pairs) {
    const transaction = database.transaction(this.#name, "readwrite");
    const store = transaction.objectStore(this.#name);
    for (const [key, value] of pairs) value === null ? store.delete(key) : store.put(value, key);
    transaction.commit(); // now, so that it is stored even if the page closes this instant
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
