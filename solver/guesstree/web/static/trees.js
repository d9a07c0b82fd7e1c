// Trees: choose one, see how it compares with the others for its game, and walk through it.

import { setAddress } from "./address.js";
import { Enquiry, settle } from "./api.js";
import { chart } from "./chart.js";
import { byId, element, enable, fill, option } from "./dom.js";
import { gameOf, isEdited, offer } from "./games.js";
import { readRow, spellRow } from "./rows.js";
import { newsOfTree } from "./settings.js";
import { walk } from "./walk.js";

const MOST_RIVALS = 20;

let clues = [];
/** The game of the tree that the clues lead through, as it was on offer then. */
let walkedIn = null;
/** The tree that the chart is for, with the edition of the offer that it is from. */
let drawn = null;

const [choice, restart, charted, walked] = [
  "tree",
  "trees-restart",
  "trees-chart",
  "trees-walk",
].map(byId);
const enquiry = new Enquiry(byId("trees-failure"), walked, charted);

choice.onchange = restart.onclick = () => go([]);

/** Here the address is the whole state, so that the Back button retraces the walk. */
export function open(asked) {
  const names = offer.trees.map(({ name }) => name);
  const usual = offer.trees.find((tree) => !tree.shipped || tree.name === "optimal-5")?.name;
  const wanted = asked.get("tree") ?? choice.value;
  fill(
    choice,
    names.map((name) => option(name, name)),
  ).value = names.includes(wanted) ? wanted : (usual ?? names[0]);
  if (asked.has("tree"))
    clues = asked.getAll("clue").map((text) => spellRow(readRow(text, game())));
  const lacksTree = choice.value !== wanted && wanted;
  const isWalkOutdated = walkedIn?.settings.tree === wanted && isEdited(game(), walkedIn);
  if (lacksTree || isWalkOutdated) clues = [];
  const news = (lacksTree || isWalkOutdated) && newsOfTree({ ...game(), lacksTree });
  fill(byId("notices"), news && element("p.notice", {}, news));
  setAddress(fields());
  show();
}

const game = () => gameOf({ tree: choice.value });

const fields = () => ({ view: "trees", tree: choice.value, clue: clues });

function go(next, { focus = false } = {}) {
  clues = next;
  setAddress(fields(), { step: true });
  show({ focus });
}

function show({ focus = false } = {}) {
  enable(restart, clues.length > 0);
  const [name, own] = [choice.value, game()];
  const wanted = `${name} ${offer.edition}`;
  walkedIn = own;
  enquiry.run(own, async (ask) => {
    if (drawn === wanted) charted.ariaBusy = false;
    else forgetChart();
    const step = await ask("branches", { tree: name, clue: clues });
    const onWalk = (next) => walked.ariaBusy === "true" || go(next, { focus: true });
    settle(walked, walk(step, clues, own, onWalk));
    if (focus) walked.querySelector("h3").focus();
    if (drawn === wanted) return;
    const { trees } = await ask("compare", { tree: rivalsOf(name) });
    fill(
      charted,
      chart(
        trees.sort((a, b) => a.mean - b.mean),
        name,
        own,
      ),
    );
    drawn = wanted;
  });
}

function forgetChart() {
  drawn = null;
  fill(charted, element("p.card.note", {}, "Replaying the trees…"));
}

/** The trees of the same game, itself among them, in an order that is the same for each. */
function rivalsOf(name) {
  const { digest } = offer.trees.find((tree) => tree.name === name);
  const names = offer.trees.filter((tree) => tree.digest === digest).map((tree) => tree.name);
  return [...new Set([name, ...names])].slice(0, MOST_RIVALS).sort();
}
