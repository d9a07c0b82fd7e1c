// On the static site the device answers: at once from a tree if it can, and else by the engine.

import { byId, element, fill } from "./dom.js";
import * as engine from "./engine.js";

/** How long the first advice has the network to itself. */
const HEAD_START_MS = 300;
/** The routes that solver.js can answer, and the fields that it knows nothing of. */
const LOOKUPS = ["next", "suggest", "check", "words"];
const ENGINE_FIELDS = ["feedback", "boards", "adversary", "first_letter", "strategy", "loss_cost"];

const CANNOT_RUN =
  "The full solver could not be loaded. Check your connection, or try a newer browser. " +
  "Nothing is lost.";

const { site } = document.documentElement.dataset;
const lookups = new Worker(new URL("lookup-worker.js", import.meta.url), { type: "module" });

/** With `treeOnly`, the reply is null where no tree has the move. */
function lookUp(route, fields, treeOnly = false) {
  const { port1, port2 } = new MessageChannel();
  lookups.postMessage({ route, fields, treeOnly }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

/** The status and the body of a reply, as the service would give them. */
export async function askDevice(route, fields, how) {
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
    return isLookup ? lookUp(route, fields) : { status: 503, body: { error: CANNOT_RUN } };
  }
}

/** Load the engine behind the first advice, and after that keep the whole site for offline use. */
export function prepareDevice() {
  if (site === "lighter") return setTimeout(keepOffline, HEAD_START_MS);
  engine.status.addEventListener("change", showProgress);
  engine.status.addEventListener(
    "change",
    () => engine.status.state === "loading" || keepOffline(),
  );
  setTimeout(engine.load, HEAD_START_MS);
}

function showProgress() {
  const { state, progress } = engine.status;
  const share = Math.min(progress, 1);
  byId("loading").hidden = state !== "loading";
  byId("loading").querySelector("progress").value = share;
  const text =
    share < 1 ? `Loading the solver, ${Math.floor(share * 100)}%` : "Starting the solver…";
  fill(byId("loading").querySelector("span"), text);
}

function keepOffline() {
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

/**
 * A new version waits until it is whole. It takes over at the next start, or when the player says
 * so. Every tab then reloads, since the files of the old one are gone.
 */
export async function watchForUpdates() {
  const workers = navigator.serviceWorker;
  const registration = workers?.controller && (await workers.getRegistration());
  if (!registration) return;
  workers.addEventListener("controllerchange", () => location.reload());
  const takeOver = () => registration.waiting?.postMessage("take over");
  const offerUpdate = () => {
    const reload = element("button.link", { onclick: takeOver }, "Use it now");
    const notice = element("p.notice", {}, "A new version is ready. ", reload);
    if (registration.waiting) fill(byId("update"), notice);
  };
  const watch = () => registration.installing?.addEventListener("statechange", offerUpdate);
  registration.addEventListener("updatefound", watch);
  watch();
  takeOver();
}
