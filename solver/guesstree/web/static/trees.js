// Trees: choose one, see how it compares with the others for its game, and walk through it.

import { Enquiry, settle } from "./api.js";
import { chart } from "./chart.js";
import { byId, element, enable, fill, option } from "./dom.js";
import { setAddress } from "./memory.js";
import { gameOf } from "./settings.js";
import { walk } from "./walk.js";

let offered;
let clues = [];
/** The referee's figures for every tree, once they have come. */
let standings = null;

const [choice, restart, charted, walked] = [
  "tree",
  "trees-restart",
  "trees-chart",
  "trees-walk",
].map(byId);
const enquiry = new Enquiry(byId("trees-failure"), walked);

choice.onchange = restart.onclick = () => go([]);

/** `options` is the service's reply of that name. */
export function setUpTrees(options) {
  offered = options.trees;
  fill(
    choice,
    offered.map(({ name }) => option(name, name)),
  );
  const first = offered.find((tree) => !tree.shipped || tree.name === "optimal-5");
  if (first) choice.value = first.name;
}

/** `asked` is the address, or null to go on with the walk in hand. */
export function open(_, asked) {
  if (asked) {
    if (offered.some(({ name }) => name === asked.get("tree"))) choice.value = asked.get("tree");
    clues = asked.getAll("clue");
  }
  setAddress(fields());
  show();
}

const fields = () => ({ view: "trees", tree: choice.value, clue: clues });

function go(next, { focus = false } = {}) {
  clues = next;
  setAddress(fields(), { step: true });
  show({ focus });
}

function show({ focus = false } = {}) {
  enable(restart, clues.length > 0);
  const name = choice.value;
  const game = gameOf(offered.find((tree) => tree.name === name));
  enquiry.run(async (ask) => {
    if (!standings) fill(charted, element("p.card.note", {}, "Replaying every tree…"));
    const step = await ask("branches", { tree: name, clue: clues });
    const onWalk = (next) => go(next, { focus: true });
    settle(walked, walk(step, clues, game, onWalk));
    if (focus) walked.querySelector("h3").focus();

    standings ??= (await ask("trees")).trees;
    const own = standings.find((tree) => tree.name === name);
    const rivals = standings.filter((tree) => tree !== own && tree.game === own.game);
    fill(charted, chart([own, ...rivals.sort((a, b) => a.mean - b.mean)], game));
  });
}
