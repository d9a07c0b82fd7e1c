// Starting the page, and moving between its views.

import { Enquiry, isSite } from "./api.js";
import { byId, guardTaps } from "./dom.js";
import { isMissing, offer, settingsIn } from "./games.js";
import { address, isLinked, recall, remember } from "./memory.js";
import { sentence } from "./text.js";

const NAMES = [...document.querySelectorAll("main > section")].map((section) => section.id);

/** Each has `open(address, linked)`. Only a link, and no reload or Back button, changes a game. */
const views = {};
const starting = new Enquiry(byId("failure"));

const viewIn = (fields) => (NAMES.includes(fields.get("view")) ? fields.get("view") : "solve");

function showAddress() {
  const [asked, name] = [address(), viewIn(address())];
  for (const each of NAMES) byId(each).hidden = each !== name;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = viewIn(new URLSearchParams(link.search)) === name ? "page" : null;
  }
  byId("settings").hidden = name === "trees";
  document.title = `${sentence(name)} · guesstree`;
  const gone = isMissing(settingsIn(asked) ?? {});
  views[name].open(gone ? null : asked, isLinked());
  starting.cancel();
  if (gone)
    starting.refuse(`The tree “${asked.get("tree")}” is no longer here, so another game is shown.`);
}

function followLink(event) {
  const link = event.target.closest("a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  showAddress();
}

function setUpContrast() {
  const box = byId("contrast");
  const apply = () => document.documentElement.classList.toggle("contrast", box.checked);
  box.checked = recall("contrast") ?? matchMedia("(prefers-contrast: more)").matches;
  box.onchange = () => remember("contrast", apply());
  apply();
}

setUpContrast();
guardTaps();
await starting.run(null, async (ask) => {
  Object.assign(offer, await ask("options"));
  for (const name of NAMES) views[name] = await import(`./${name}.js`);
  document.addEventListener("click", followLink);
  addEventListener("popstate", showAddress);
  setTimeout(showAddress);
});
// The rest of the site is fetched only once the first advice has had the network to itself.
if (isSite) setTimeout(() => navigator.serviceWorker?.register("offline.js").catch(() => {}), 500);
