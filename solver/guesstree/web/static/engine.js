// The whole solver, in a worker of the static site. It gives the replies of the service's routes.

import { lendFiles } from "./threads.js";

/** If a question that was cancelled is still running after so long, the worker is replaced. */
const PATIENCE_MS = 3000;
const REPLIES_KEPT = 50;
/** No reply is kept for these routes, where it may differ next time, nor for a long question. */
const NOT_KEPT = ["practice", "history"];
const LONGEST_KEPT = 100_000;

/** The solver said no. This has the fields of the service's refusal, and its `status`. */
export class Refused extends Error {
  constructor(status, { error, ...facts }) {
    Object.assign(super(error), { status, ...facts });
  }
}

/** This browser cannot run the engine, or its files are held up until the `recovery` resolves. */
export class Unavailable extends Error {
  constructor(message, recovery = null) {
    Object.assign(super(message), { recovery });
  }
}

/**
 * It fires `change` as it goes from `idle` through `loading` to `ready` or `failed`. `progress` is
 * the share that has been fetched, and `heap` the bytes that Python has taken so far.
 */
export const status = Object.assign(new EventTarget(), { state: "idle", progress: 0, heap: 0 });

/** The site's files, and the paths of those that the engine cannot start without. */
let files, core;
let worker = null;
let restarting = null;
/** A question has its `key`, the `askers` who still want its reply, and the files it `needs`. */
let [running, waiting] = [null, []];
/** A page's security policy may keep a worker from reading tickets, which then all seem void. */
let usesTickets = true;
const replies = new Map();

function tell(changes) {
  Object.assign(status, changes).dispatchEvent(new Event("change"));
}

/** Take the site's files, before anything else. */
export function connect(siteFiles) {
  files = siteFiles;
  core = files.paths.filter((path) => path.startsWith("engine/"));
  status.progress = files.share(core);
  files.addEventListener("change", () => {
    if (status.state === "loading") tell({ progress: files.share(core) });
    advance();
  });
}

/** Start loading the engine, ahead of the first question. */
export function load() {
  if (worker) return;
  worker = new Worker("./engine-worker.js", { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = () => fail("The engine's script did not run.");
  lendFiles(worker, (path) => files.read(path, { when: "soon" }));
  files.fetch(core, "soon");
  tell({ state: "loading", progress: files.share(core) });
  if (!core.length) fail("This is the lighter site, which has no engine.");
}

/**
 * The reply of a route, for the fields of its query. Questions are answered in turn. `signal`
 * cancels this one. One that is asked `aside` gives way to any other, and `aside` may be a function
 * that tells whether it is so by now.
 */
export function ask(route, fields = {}, { signal, aside = false } = {}) {
  const key = JSON.stringify([route, fields]);
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const asker = { resolve, reject, isAside: aside instanceof Function ? aside : () => aside };
    if (replies.has(key)) return answer(asker, replies.get(key));
    const isSame = (question) => question?.key === key && !question.isStopping;
    let question = [running, ...waiting].find(isSame);
    if (!question) waiting.push((question = { key, route, fields, needs: [], askers: new Set() }));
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

const isUrgent = (question) => [...question.askers].some((asker) => !asker.isAside());

/** Stop the question in hand if it is not wanted now, or else put the next one. */
function advance() {
  waiting.forEach(turnAwayIfHeldUp);
  waiting = waiting.filter((question) => question.askers.size);
  const answerable = waiting.filter((question) => files.has(question.needs));
  if (running) {
    const givesWay = !isUrgent(running) && answerable.some(isUrgent);
    if (!running.isStopping && (!running.askers.size || givesWay)) stopRunning();
  } else if (status.state === "ready" && answerable.length) {
    run(answerable.find(isUrgent) ?? answerable[0]);
  }
}

function turnAwayIfHeldUp({ needs, askers }) {
  const paths = [...core, ...needs];
  const trouble = files.troubleWith(paths);
  if (!trouble) return;
  const recovery = files.until(() => files.has(paths));
  for (const { reject } of askers) reject(new Unavailable(`A file is ${trouble}.`, recovery));
  askers.clear();
}

/** A busy worker hears no message. It can tell whether its `ticket`, an address, still holds. */
function run(question) {
  running = Object.assign(question, { ticket: URL.createObjectURL(new Blob()) });
  waiting = waiting.filter((other) => other !== question);
  const { route, fields, needs } = question;
  // A question starts anew for each file that it lacks, so it gets the small ones unasked.
  const small = files.paths.filter((path) => path.startsWith("artifacts/") && files.has([path]));
  const [atHand, ticket] = [[...needs, ...small], usesTickets && question.ticket];
  worker.postMessage({ route, fields: JSON.stringify(fields), atHand, ticket });
}

function stopRunning() {
  running.isStopping = true;
  URL.revokeObjectURL(running.ticket);
  restarting = setTimeout(() => {
    dropWorker();
    finish(null);
    load();
  }, PATIENCE_MS);
}

function hear({ ready, answered, text, lacks, heap, failed }) {
  if (failed) return fail(failed);
  if (ready) tell({ state: "ready", progress: 1 });
  if (lacks) {
    running.needs.push(lacks);
    files.fetch([lacks], isUrgent(running) ? "now" : "soon");
  }
  if (answered) {
    status.heap = heap;
    if (!text && !lacks && !running.isStopping) usesTickets = false;
    finish(text);
  }
  advance();
}

/** `text` has the status and the reply. Without it, the question was stopped, and waits again. */
function finish(text) {
  clearTimeout(restarting);
  const question = running;
  running = null;
  URL.revokeObjectURL(question.ticket);
  if (!text) return waiting.unshift(Object.assign(question, { isStopping: false }));
  const isKept = !NOT_KEPT.includes(question.route) && question.key.length <= LONGEST_KEPT;
  if (isKept) replies.set(question.key, text);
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
