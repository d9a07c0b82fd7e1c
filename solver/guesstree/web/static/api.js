// Asking the solver, so that a slow reply never overwrites a newer one and no failure is silent.

import { byId, element, fill } from "./dom.js";
import { Refusal, showFailure } from "./failure.js";

const PATIENCE_MS = 45_000;
const NO_ANSWER = "The solver did not answer. Check your connection. Nothing is lost.";
/** A longer query goes by POST, since a proxy may refuse it. */
const LONGEST_QUERY = 2000;

const { site } = document.documentElement.dataset;

/** Whether the whole solver can be asked. The lighter static site gives only moves on one board. */
export const hasEngine = site !== "lighter";

/** On a site that `guesstree site` wrote, this stands in for the service. */
export const device = site && (await import("./device.js"));

let onEdition = () => {};

/** `listener` hears which edition of the offer each reply of the service came from. */
export const listenForEdition = (listener) => (onEdition = listener);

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

/** With `byPost` the fields stay out of the address, and so out of any proxy's log. */
async function askService(route, fields, { signal: wanted, byPost }) {
  const signal = AbortSignal.any([wanted, AbortSignal.timeout(PATIENCE_MS)]);
  const text = byPost ? "" : query(fields);
  const post = (body) => fetch(`api/v1/${route}`, { signal, method: "POST", body });
  const reply = await (byPost || text.length > LONGEST_QUERY
    ? post(JSON.stringify(byPost ? fields : fieldsOf(text)))
    : fetch(`api/v1/${route}?${text}`, { signal, cache: "no-cache" }));
  if (reply.headers.has("Guesstree-Edition")) onEdition(reply.headers.get("Guesstree-Edition"));
  return { status: reply.status, body: await reply.json() };
}

/** The reverse of `query`, with each field as a list. */
export function fieldsOf(text) {
  const pairs = new URLSearchParams(text);
  return Object.fromEntries([...pairs.keys()].map((name) => [name, pairs.getAll(name)]));
}

/**
 * `how` has the `signal` that ends the question, and anything that the device needs to know. Where
 * the device had to make do, `how.onBetter` is called once it can do better.
 */
async function get(route, fields, how) {
  const asking = (device?.askDevice ?? askService)(route, fields, how);
  const { status, body, better } = await asking.catch(() => ({ status: 0 }));
  if (better) better.then(how.onBetter);
  if (status === 200) return body;
  if (status === 429) throw new Error("The solver is busy. Nothing is lost.");
  if (status >= 400 && status < 500) throw new Refusal(body.error, body);
  throw new Error(status === 503 && device ? body.error : NO_ANSWER);
}

/** A question that no view waits for. */
export const askAside = (route, fields, how) =>
  get(route, fields, { ...how, signal: new AbortController().signal, aside: true });

/** Fill a region ahead of the others that wait for the same task. */
export function settle(region, ...children) {
  fill(region, ...children).setAttribute("aria-busy", false);
}

const waiting = new Set();

/** Say whether anything that is on show waits for the solver. */
export function showWaiting() {
  byId("waiting").hidden = [...waiting].every((enquiry) => enquiry.isOutOfSight);
}

/** One line of enquiry: each new task ends the one before it. */
export class Enquiry {
  #latest = null;
  /** The last task that was begun, whether it has ended or not. */
  #last = null;

  /** Failures are told in `alert`, and empty those of the `regions` that still wait. */
  constructor(alert, ...regions) {
    Object.assign(this, { alert, regions });
  }

  get busy() {
    return this.#latest !== null;
  }

  /** The questions of a view that the player has left give way to all others. */
  get isOutOfSight() {
    return Boolean(this.alert.closest("main > section[hidden]"));
  }

  /**
   * Run `task(ask)`, where `ask(route, fields)` gives a reply, or ends a task that is stale.
   * A failure is worded for `game`, and stays until a task succeeds.
   */
  async run(game, task) {
    const stop = new AbortController();
    const again = () => this.run(game, task);
    const onBetter = () => this.#last === stop && this.#offer(again);
    const ask = async (route, fields = {}, how = {}) => {
      const aside = () => this.isOutOfSight;
      const body = await get(route, fields, { aside, ...how, onBetter, signal: stop.signal });
      if (this.#latest !== stop) throw new Error("stale");
      fill(this.alert);
      return body;
    };
    this.#start((this.#last = stop));
    try {
      await task(ask);
    } catch (failure) {
      if (this.#latest !== stop) return;
      showFailure(this.alert, failure, game, again);
      for (const region of this.regions) if (region.ariaBusy === "true") fill(region);
    }
    if (this.#latest === stop) this.#start(null);
  }

  /** Say what is wrong, without having asked. */
  refuse(message) {
    showFailure(this.alert, new Refusal(message));
  }

  cancel() {
    this.#start((this.#last = null));
    fill(this.alert);
  }

  /** A move does not change by itself, since the player may have typed it into the puzzle. */
  #offer(again) {
    const onclick = () => {
      fill(this.alert);
      again();
    };
    const button = element("button.link", { onclick }, "Ask it");
    fill(this.alert, element("p.notice", {}, "The full solver is here now. ", button));
  }

  #start(stop) {
    this.#latest?.abort();
    this.#latest = stop;
    for (const region of this.regions) region.setAttribute("aria-busy", this.busy);
    waiting[this.busy ? "add" : "delete"](this);
    showWaiting();
  }
}
