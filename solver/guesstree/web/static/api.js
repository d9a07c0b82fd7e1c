// Asking the service, so that a slow reply never overwrites a newer one and no failure is silent.

import { element, fill } from "./dom.js";
import { sentence } from "./text.js";

const PATIENCE_MS = 45_000;

/** The service understood the request and said no, so asking again would not help. */
export class Refusal extends Error {}

/** Fields as a query. A list repeats its field, and an empty value is left out. */
export function query(fields) {
  const pairs = Object.entries(fields).flatMap(([name, values]) =>
    [values]
      .flat()
      .filter(Boolean)
      .map((value) => [name, value]),
  );
  return new URLSearchParams(pairs).toString().replaceAll("%3A", ":");
}

async function get(route, fields = {}) {
  let reply, body;
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    reply = await fetch(`api/v1/${route}?${query(fields)}`, { signal });
    body = await reply.json();
  } catch {
    throw new Error("The service did not answer. Check that it is running.");
  }
  if (reply.ok) return body;
  const Failure = reply.status === 429 || reply.status >= 500 ? Error : Refusal;
  throw new Failure(sentence(body.error ?? `the service failed with status ${reply.status}.`));
}

/** Fill a region ahead of the others that wait for the same task. */
export function settle(region, ...children) {
  fill(region, ...children).setAttribute("aria-busy", false);
}

/** One line of enquiry: each new task makes those before it stale. */
export class Enquiry {
  #latest = null;

  /** Failures are told in `alert`, and empty those of the `regions` that still wait. */
  constructor(alert, ...regions) {
    this.alert = alert;
    this.regions = regions;
  }

  get busy() {
    return this.#latest !== null;
  }

  /** Run `task(ask)`. `ask` is like `get`, but ends the task if it has gone stale meanwhile. */
  async run(task) {
    const ask = async (route, fields) => {
      const body = await get(route, fields);
      if (this.#latest !== ask) throw new Error("stale");
      return body;
    };
    this.#start(ask);
    fill(this.alert);
    try {
      await task(ask);
    } catch (failure) {
      if (this.#latest === ask) this.#fail(failure, () => this.run(task));
    }
    if (this.#latest === ask) this.#start(null);
  }

  /** Say what is wrong, without having asked. */
  refuse(message) {
    this.#fail(new Refusal(message));
  }

  cancel() {
    this.#start(null);
    fill(this.alert);
  }

  #start(ask) {
    this.#latest = ask;
    for (const region of this.regions) region.setAttribute("aria-busy", this.busy);
  }

  #fail(failure, retry) {
    const again = element("button.link", { onclick: retry }, "Try again");
    const told =
      failure instanceof Refusal
        ? element("p.failure.refusal", {}, failure.message)
        : element("p.failure", {}, `${failure.message} `, again);
    fill(this.alert, told);
    for (const region of this.regions) {
      if (region.getAttribute("aria-busy") === "true") fill(region);
    }
  }
}
