// The page's side of the service worker: making this edition the one that opens offline, and moving
// on to the next.

import { byId, element, fill } from "./dom.js";
import { askOf } from "./threads.js";

const RETRY_MS = 2000;
/** An update that has failed goes on after so long. */
const UPDATE_RETRY_MS = 30_000;

const workers = navigator.serviceWorker;
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let edition;

/** Whether this edition's service worker is the one that opens the site, and a promise of that. */
let isInPlace = false;
let announce;
const inPlace = new Promise((resolve) => (announce = resolve));

function onInPlace() {
  isInPlace = true;
  announce();
}

/** Resolves once no earlier edition can open any more. */
export const earlierIsGone = Promise.resolve(workers?.getRegistration()).then(
  (registration) => registration && inPlace,
  () => {}, // a browser that refuses service workers has none
);

/** The workers of the first releases never answer. */
const isOurs = async (worker) => (await askOf(worker, "edition")) === edition;

/**
 * A new edition waits until it is whole. It takes over at the next start, or when the player says
 * so. Every tab of another edition then reloads, since its files are gone.
 */
export async function watchEditions(own) {
  edition = own;
  workers?.addEventListener("controllerchange", async () => {
    if (await isOurs(workers.controller)) onInPlace();
    else location.reload();
  });
  const hasPicture = location.search === "?shared"; // which a reload would lose
  const registration = workers?.controller && (await workers.getRegistration());
  if (!registration) return;
  const takeOver = () => registration.waiting?.postMessage("take over");
  const offer = async () => {
    if (!registration.waiting) return;
    if (await isOurs(registration.waiting)) return takeOver();
    const reload = element("button.link", { onclick: takeOver }, "Use it now");
    fill(byId("update"), element("p.notice", {}, "A new version is ready. ", reload));
  };
  const watch = () =>
    registration.installing?.addEventListener("statechange", ({ target }) => {
      if (target.state !== "redundant") return offer();
      setTimeout(() => registration.update().catch(() => {}), UPDATE_RETRY_MS);
    });
  registration.addEventListener("updatefound", watch);
  watch();
  if (hasPicture) offer();
  else takeOver();
}

/**
 * Fetch the rest of the files, and put the service worker in place. `tell` hears that offline use
 * is `ready` or `impossible`, or that it has `stalled`, and null when it goes on again.
 */
export async function keepOffline(files, tell) {
  if (!workers) tell("impossible");
  await files.fetch(files.paths, "later");
  if (!workers || !files.isAllKept) return tell("impossible");
  inPlace.then(() => tell("ready"));
  while (!isInPlace) {
    const silence = wait(files.patience).then(() => "stalled");
    const trouble = await Promise.race([install().catch(troubleOf), silence]);
    if (!isInPlace) tell(trouble ?? null);
    if (trouble === "impossible") return;
    await wait(RETRY_MS);
  }
}

/** A browser that refuses service workers says so by one of these names. */
const troubleOf = ({ name }) =>
  ["SecurityError", "NotSupportedError"].includes(name) ? "impossible" : "stalled";

/** One try, which ends when the worker has taken over or has failed. */
async function install() {
  // Registering would wait for any update that is on its way, so the worker at hand is asked first.
  const { active } = (await workers.getRegistration()) ?? {};
  const asking = active && isOurs(active).then((isSo) => isSo && onInPlace());
  await Promise.race([asking, wait(RETRY_MS)]);
  if (isInPlace) return;
  const registration = await workers.register("offline.js");
  if (!registration.installing && !registration.waiting) await registration.update();
  const worker = registration.installing;
  if (worker) await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  if (worker?.state === "redundant") throw new Error("The service worker was not installed.");
  if (registration.waiting && (await isOurs(registration.waiting))) {
    registration.waiting?.postMessage("take over");
  }
}
