// Starting the page, and moving between its views.

import { Enquiry } from "./api.js";
import { byId } from "./dom.js";
import { address, recall, remember } from "./memory.js";
import * as practice from "./practice.js";
import * as review from "./review.js";
import { chosenGame, readSettings, setUpSettings } from "./settings.js";
import * as solve from "./solve.js";
import { sentence } from "./text.js";
import * as trees from "./trees.js";

/** Each has `open(game, asked)`, and `invite()` if it is typed into. */
const VIEWS = { solve, practice, review, trees };

const viewIn = (fields) =>
  Object.hasOwn(VIEWS, fields.get("view")) ? fields.get("view") : "solve";

/** `asked` is the address to show, or null for the view as it was left. */
function show(name, asked) {
  for (const link of document.querySelectorAll("nav a")) {
    const view = viewIn(new URLSearchParams(link.search));
    link.ariaCurrent = view === name ? "page" : null;
    byId(view).hidden = view !== name;
  }
  byId("settings").hidden = name === "trees";
  document.title = `${sentence(name)} · guesstree`;
  VIEWS[name].open(chosenGame(), asked);
}

function showAddress() {
  const name = viewIn(address());
  if (name !== "trees") readSettings();
  show(name, address());
  VIEWS[name].invite?.();
}

/** A link to a view changes the page in place. One from the tabs finds the view as it was left. */
function followLink(event) {
  const link = event.target.closest("a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  const name = viewIn(address());
  show(name, link.closest("nav") ? null : address());
  VIEWS[name].invite?.();
}

function setUpContrast() {
  const box = byId("contrast");
  const apply = () => document.documentElement.classList.toggle("contrast", box.checked);
  box.checked = recall("contrast") ?? matchMedia("(prefers-contrast: more)").matches;
  box.onchange = () => remember("contrast", apply());
  apply();
}

setUpContrast();
new Enquiry(byId("failure")).run(async (ask) => {
  const options = await ask("options");
  setUpSettings(options, () => show(viewIn(address()), null));
  trees.setUpTrees(options);
  byId("settings").open = matchMedia("(min-width: 50rem) and (min-height: 48rem)").matches;
  document.addEventListener("click", followLink);
  addEventListener("popstate", showAddress);
  showAddress();
});
