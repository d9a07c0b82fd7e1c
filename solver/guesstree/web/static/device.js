// On the static site the device answers: at once from a tree if it can, and else by the engine.

import * as engine from "./engine.js";
import { askOf, lendFiles } from "./threads.js";

export { earlierIsGone } from "./editions.js";

/** The routes that solver.js can answer, and the fields that it knows nothing of. */
const LOOKUPS = ["next", "suggest", "check", "words"];
const ENGINE_FIELDS = ["feedback", "boards", "adversary", "first_letter", "strategy", "loss_cost"];

const CANNOT_RUN =
  "The full solver could not be loaded. Reload the page, or try a newer browser. Nothing is lost.";

const { site } = document.documentElement.dataset;
let files, lookups;

/** Take the site's files, before the first question. */
export function connect(siteFiles) {
  files = siteFiles;
  lookups = new Worker("./lookup-worker.js", { type: "module" });
  lendFiles(lookups, (path) => files.read(path, { isPatient: false }));
}

/** With `treeOnly`, the reply is null where no tree has the move. */
const lookUp = (route, fields, treeOnly = false) => askOf(lookups, { route, fields, treeOnly });

/**
 * The status and the body of a reply, as the service would give them. A question that cannot be
 * answered while the link has stalled waits for it.
 */
export async function askDevice(route, fields, how) {
  const isStalled = () => files.troubleWith(files.paths) === "stalled";
  for (;;) {
    const reply = await askNow(route, fields, how);
    if (![0, 503].includes(reply.status) || !isStalled()) return reply;
    await files.until(() => !isStalled());
    how.signal.throwIfAborted();
  }
}

/** A move by entropy, in place of the engine's, has a promise of when a `better` one can be had. */
async function askNow(route, fields, how) {
  const isLookup = LOOKUPS.includes(route) && !ENGINE_FIELDS.some((name) => fields[name]);
  if (route === "options" || site === "lighter") return lookUp(route, fields);
  if (isLookup && route === "check") return lookUp(route, fields);
  if (isLookup && route === "next" && !how.inFull) {
    const reply = await lookUp(route, fields, true);
    if (reply.body && reply.status === 200) return reply;
  }
  try {
    const given = Object.entries(fields).filter(([, value]) => [value].flat().some(Boolean));
    return { status: 200, body: await engine.ask(route, Object.fromEntries(given.sort()), how) };
  } catch (failure) {
    const isRefused = failure instanceof engine.Refused;
    if (isRefused) return { status: failure.status, body: { ...failure, error: failure.message } };
    if (!(failure instanceof engine.Unavailable)) throw failure;
    if (!isLookup) return { status: 503, body: { error: CANNOT_RUN } };
    const reply = await lookUp(route, fields);
    return { ...reply, better: reply.body?.source === "entropy" && failure.recovery };
  }
}
