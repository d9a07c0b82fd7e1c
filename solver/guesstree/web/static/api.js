// Asking the solver, so that a slow reply never overwrites a newer one and no failure is silent.

import { byId, fill } from "./dom.js";
import { Refusal, showFailure } from "./failure.js";

const PATIENCE_MS = 45_000;

/** Whether the page was written by `guesstree site`, and has a worker in place of the service. */
export const isSite = "site" in document.documentElement.dataset;

/** Whether the whole solver can be asked, and not just for moves. */
export const hasEngine = !isSite;

let onEdition = () => {};

/** `listener` hears which edition of the offer each reply of the service came from. */
export const listenForEdition = (listener) => (onEdition = listener);

const worker = isSite && new Worker(new URL("worker.js", import.meta.url), { type: "module" });

/** Fields as a query. A list repeats its field, and an empty value is left out. */
export function query(fields) {
  const pairs = Object.entries(fields).flatMap(([name, values]) =>
    [values]
      .flat()
      .filter(Boolean)
      .map((value) => [name, value]),
  );
  return new URLSearchParams(pairs).toString().replace(/%(3A|2C|2F)/g, decodeURIComponent);
}

async function askService(route, fields, signal) {
  const reply = await fetch(`api/v1/${route}?${query(fields)}`, { signal, cache: "no-cache" });
  if (reply.headers.has("Guesstree-Edition")) onEdition(reply.headers.get("Guesstree-Edition"));
  return { status: reply.status, body: await reply.json() };
}

function askWorker(route, fields, signal) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ route, fields }, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => resolve(data);
    signal.onabort = reject;
  });
}

async function get(route, fields, stop) {
  const impatient = setTimeout(() => stop.abort(), PATIENCE_MS);
  const { status, body } = await (isSite ? askWorker : askService)(route, fields, stop.signal)
    .catch(() => ({ status: 0 }))
    .finally(() => clearTimeout(impatient));
  if (status === 200) return body;
  if (status === 429) throw new Error("The solver is busy. Nothing is lost.");
  if (status === 414) throw new Refusal("That is more than the solver takes at once. Shorten it.");
  if (status >= 400 && status < 500) throw new Refusal(body.error, body);
  throw new Error("The solver did not answer. Check your connection. Nothing is lost.");
}

/** A question that no view waits for. */
export const askAside = (route, fields) => get(route, fields, new AbortController());

/** Fill a region ahead of the others that wait for the same task. */
export function settle(region, ...children) {
  fill(region, ...children).setAttribute("aria-busy", false);
}

const waiting = new Set();

/** One line of enquiry: each new task ends the one before it. */
export class Enquiry {
  #latest = null;

  /** Failures are told in `alert`, and empty those of the `regions` that still wait. */
  constructor(alert, ...regions) {
    Object.assign(this, { alert, regions });
  }

  get busy() {
    return this.#latest !== null;
  }

  /**
   * Run `task(ask)`, where `ask(route, fields)` gives a reply, or ends the task if it has gone stale.
   * A failure is worded for `game`, and stays until a task succeeds.
   */
  async run(game, task) {
    const stop = new AbortController();
    const ask = async (route, fields = {}) => {
      const body = await get(route, fields, stop);
      if (this.#latest !== stop) throw new Error("stale");
      fill(this.alert);
      return body;
    };
    this.#start(stop);
    try {
      await task(ask);
    } catch (failure) {
      if (this.#latest !== stop) return;
      showFailure(this.alert, failure, game, () => this.run(game, task));
      for (const region of this.regions) if (region.ariaBusy === "true") fill(region);
    }
    if (this.#latest === stop) this.#start(null);
  }

  /** Say what is wrong, without having asked. */
  refuse(message) {
    showFailure(this.alert, new Refusal(message));
  }

  cancel() {
    this.#start(null);
    fill(this.alert);
  }

  #start(stop) {
    this.#latest?.abort();
    this.#latest = stop;
    for (const region of this.regions) region.setAttribute("aria-busy", this.busy);
    waiting[this.busy ? "add" : "delete"](this);
    byId("waiting").hidden = !waiting.size;
  }
}
