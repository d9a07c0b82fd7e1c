// The choice of game, which Solve, Practice and Review share.

import { byId, fill, option } from "./dom.js";
import { address, recall, remember } from "./memory.js";
import { sentence } from "./text.js";

const ENGLISH = { alphabet: [..."abcdefghijklmnopqrstuvwxyz"], max_guesses: 6 };
const LISTS = { answers: "Common words", likely: "Likely (real puzzles)" };
const TREE = "tree:";

const form = byId("settings-form");
const { list, mode, strategy } = form.elements;
const length = byId("length");

let offered;

/** `options` is the service's reply of that name. */
export function setUpSettings(options, onChange) {
  offered = options;
  const live = options.strategies.filter((each) => each.live);
  fill(
    list,
    options.answers.map((name) => option(name, LISTS[name] ?? name)),
    ownTrees().map(({ name }) => option(TREE + name, name)),
  );
  fill(
    strategy,
    option("", "Best tree at hand"),
    live.map(({ name, summary }) => option(name, `${sentence(name)}: ${summary}`)),
  );
  form.onchange = () => {
    const tree = list.value.startsWith(TREE) ? list.value.slice(TREE.length) : null;
    show({
      tree,
      answers: list.value,
      length: length.value,
      mode: mode.value,
      strategy: strategy.value,
    });
    remember("settings", chosenGame().fields);
    onChange();
  };
  show(recall("settings") ?? { tree: ownTrees()[0]?.name });
}

/** An address with a view or clues says the whole game, so a link means the same to everyone. */
export function readSettings() {
  const fields = Object.fromEntries(address());
  const word = fields.clue?.match(/^\p{L}+/u)?.[0];
  if (address().size) show({ length: word?.length, ...fields });
}

export function chooseList(name) {
  list.value = name;
  form.onchange();
}

/** `fields` are those that a request needs, with the defaults left out. */
export function chosenGame() {
  const tree = ownTrees().find(({ name }) => TREE + name === list.value);
  const changed = (select) => (select.selectedIndex > 0 ? select.value : undefined);
  const fields = tree
    ? { tree: tree.name }
    : { answers: changed(list), length: changed(length), mode: changed(mode) };
  return {
    ...gameOf(tree ?? { ...ENGLISH, length: Number(length.value) }),
    fields: { ...fields, strategy: changed(strategy) },
  };
}

export function gameOf({ length, alphabet, max_guesses }) {
  return { length, alphabet, maxGuesses: max_guesses, dotless: alphabet.includes("ı") };
}

const ownTrees = () => offered.trees.filter((tree) => !tree.shipped);

function show(fields) {
  const tree = ownTrees().find(({ name }) => name === fields.tree);
  fill(
    length,
    (tree ? [tree.length] : offered.lengths).map((n) => option(n, `${n} letters`)),
  );
  fill(
    mode,
    (tree ? [tree.mode] : offered.modes).map((name) => option(name, sentence(name))),
  );
  length.disabled = mode.disabled = Boolean(tree);
  select(list, tree ? TREE + tree.name : fields.answers);
  select(length, fields.length);
  select(mode, fields.mode);
  select(strategy, fields.strategy);
  const chosen = [list, length, mode, strategy].map((each) => each.selectedOptions[0].text);
  const summary = chosen.slice(0, 3).concat(strategy.value ? sentence(strategy.value) : []);
  fill(byId("settings-summary"), summary.join(" · "));
}

function select(control, value) {
  control.value = value;
  control.selectedIndex = Math.max(control.selectedIndex, 0);
}
