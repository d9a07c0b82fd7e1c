// Starting the page, and moving between its views.

import { address, visit } from "./address.js";
import { Enquiry, device, listenForEdition, showWaiting } from "./api.js";
import { byId, fill, guardTaps } from "./dom.js";
import { offer } from "./games.js";
import { catchUp } from "./history-store.js";
import { migrate } from "./migration.js";
import { preferences, setPreferences } from "./preferences.js";
import { sentence } from "./text.js";

const NAMES = [...document.querySelectorAll("main > section")].map((section) => section.id);
/** A view's script reads the offer, and so is run only once that has come. */
const SCRIPTS = {
  solve: () => import("./solve.js"),
  practice: () => import("./practice.js"),
  review: () => import("./review.js"),
  history: () => import("./history.js"),
  trees: () => import("./trees.js"),
};
const WITH_SETTINGS = ["solve", "practice", "review"];

/** Each has `open(address)`. */
const views = {};
const starting = new Enquiry(byId("failure"));

const viewIn = (fields) => (NAMES.includes(fields.get("view")) ? fields.get("view") : "solve");

function showAddress() {
  const name = viewIn(address());
  for (const each of NAMES) byId(each).hidden = each !== name;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = viewIn(new URLSearchParams(link.search)) === name ? "page" : null;
  }
  byId("settings").hidden = !WITH_SETTINGS.includes(name);
  fill(byId("notices"));
  document.title = `${sentence(name)} · guesstree`;
  views[name].open(address());
  showWaiting();
}

function followLink(event) {
  const link = event.target.closest("a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!link.ariaCurrent) visit(Object.fromEntries(new URLSearchParams(link.search)));
}

function showContrast() {
  const isWanted = preferences().contrast ?? matchMedia("(prefers-contrast: more)").matches;
  byId("contrast").checked = document.documentElement.classList.toggle("contrast", isWanted);
}

/** A service that was restarted may offer other trees, and then every view is drawn again. */
async function readOfferAgain(edition) {
  if (edition === offer.edition || starting.busy) return;
  await starting.run(null, async (ask) => {
    Object.assign(offer, await ask("options"));
    showAddress();
  });
}

showContrast();
guardTaps();
byId("contrast").onchange = ({ target }) => {
  setPreferences({ contrast: target.checked });
  showContrast();
  if (views.solve) showAddress(); // the names of the colours have changed
};
await starting.run(null, async (ask) => {
  Object.assign(offer, await ask("options"));
  await migrate(device?.earlierIsGone);
  showContrast();
  const modules = await Promise.all(NAMES.map((name) => SCRIPTS[name]()));
  NAMES.forEach((name, at) => (views[name] = modules[at]));
  document.addEventListener("click", followLink);
  addEventListener("popstate", showAddress);
  addEventListener("pageshow", ({ persisted }) => persisted && showAddress());
  listenForEdition(readOfferAgain);
  setTimeout(showAddress);
  catchUp();
});
