// The whole solver, in a worker of the static site. It gives the replies of the service's routes.
//
//   import { ask } from "./static/engine.js";
//   const { guess } = await ask("next", { clue: ["adieu:bybbb"], mode: "hard" });

/** If a question that was cancelled is still running after so long, the worker is replaced. */
const PATIENCE_MS = 3000;
const REPLIES_KEPT = 50;
/** The routes whose replies are not kept: they may differ next time, or are too long. */
const NOT_KEPT = ["practice", "history"];

/** The solver said no. This has the fields of the service's refusal, and its `status`. */
export class Refused extends Error {
  constructor(status, { error, ...facts }) {
    Object.assign(super(error), { status, ...facts });
  }
}

/** The engine could not be fetched, or this browser cannot run it. */
export class Unavailable extends Error {}

/**
 * It fires `change` as it goes from `idle` through `loading` to `ready` or `failed`. `progress` is
 * the share that has been fetched, and `heap` the bytes that Python has taken so far.
 */
export const status = Object.assign(new EventTarget(), { state: "idle", progress: 0, heap: 0 });

let worker = null;
let restarting = null;
/** A question has its `key`, and the `askers` who still want its reply. */
let [running, waiting] = [null, []];
const replies = new Map();

function tell(changes) {
  Object.assign(status, changes).dispatchEvent(new Event("change"));
}

/** Start loading the engine, ahead of the first question. */
export function load() {
  if (worker) return;
  worker = new Worker(new URL("engine-worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = () => fail("The engine's script did not load.");
  tell({ state: "loading", progress: 0 });
}

/**
 * The reply of a route, for the fields of its query. Questions are answered in turn. `signal`
 * cancels this one, and one that is asked `aside` gives way to any other.
 */
export function ask(route, fields = {}, { signal, aside = false } = {}) {
  const key = JSON.stringify([route, fields]);
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const asker = { resolve, reject, aside };
    if (replies.has(key)) return answer(asker, replies.get(key));
    const isSame = (question) => question?.key === key && !question.isStopping;
    let question = [running, ...waiting].find(isSame);
    if (!question) waiting.push((question = { key, route, fields, askers: new Set() }));
    question.askers.add(asker);
    signal?.addEventListener("abort", () => {
      question.askers.delete(asker);
      reject(signal.reason);
      advance();
    });
    load();
    advance();
  });
}

const isUrgent = (question) => [...question.askers].some((asker) => !asker.aside);

/** Stop the question in hand if it is not wanted now, or else put the next one. */
function advance() {
  waiting = waiting.filter((question) => question.askers.size);
  if (running) {
    const givesWay = !isUrgent(running) && waiting.some(isUrgent);
    if (!running.isStopping && (!running.askers.size || givesWay)) stopRunning();
  } else if (status.state === "ready" && waiting.length) {
    running = waiting.find(isUrgent) ?? waiting[0];
    waiting = waiting.filter((question) => question !== running);
    worker.postMessage({ route: running.route, fields: JSON.stringify(running.fields) });
  }
}

function stopRunning() {
  running.isStopping = true;
  worker.postMessage({ cancel: true });
  restarting = setTimeout(() => {
    dropWorker();
    finish(null);
    load();
  }, PATIENCE_MS);
}

function hear({ progress, ready, answered, text, heap, failed }) {
  if (failed) return fail(failed);
  if (progress) return tell({ progress });
  if (ready) tell({ state: "ready", progress: 1 });
  if (answered) {
    status.heap = heap;
    finish(text);
  }
  advance();
}

/** `text` has the status and the reply. Without it, the question was stopped, and waits again. */
function finish(text) {
  clearTimeout(restarting);
  const question = running;
  running = null;
  if (!text) return waiting.push(Object.assign(question, { isStopping: false }));
  if (!NOT_KEPT.includes(question.route)) replies.set(question.key, text);
  if (replies.size > REPLIES_KEPT) replies.delete(replies.keys().next().value);
  for (const asker of question.askers) answer(asker, text);
}

function answer({ resolve, reject }, text) {
  const [code, body] = JSON.parse(text);
  if (code === 200) resolve(body);
  else reject(new Refused(code, body));
}

function dropWorker() {
  worker.terminate();
  worker = null;
  status.state = "idle";
}

/** The next question tries again, with a new worker. */
function fail(message) {
  clearTimeout(restarting);
  dropWorker();
  const askers = [running, ...waiting].flatMap((question) => [...(question?.askers ?? [])]);
  [running, waiting] = [null, []];
  tell({ state: "failed" });
  for (const { reject } of askers) reject(new Unavailable(message));
}
