// The form for the settings of whichever game is on show.

import { byId, fill, option } from "./dom.js";
import { lengthsOf, offer, ownTrees, tidied } from "./games.js";
import { remember } from "./memory.js";
import { capitals, counted, sentence } from "./text.js";

const LISTS = { answers: "Common words", likely: "Real puzzles (likely)" };
const MODES = {
  normal: "Normal: any word may be played.",
  hard: "Hard: greens stay in place, and yellows are used again.",
  strict: "Strict: every guess must fit all the colours so far.",
};
const BOARDS = [1, 2, 3, 4, 6, 8, 16, 32];
const TREE = "tree:";

const form = byId("settings-form");
const field = (name) => form.querySelector(`[name=${name}]`);

/** `onChange` hears the new settings. Only Practice has a host to choose. */
export function showSettings(game, onChange, { hosted = false } = {}) {
  const { settings } = game;
  const tree = offer.trees.find(({ name }) => name === settings.tree);
  const trees = new Set([...ownTrees(), tree].filter(Boolean));
  const mode = tree?.mode ?? settings.mode ?? "normal";
  const boards = [...new Set([...BOARDS, game.boards])].sort((a, b) => a - b);
  const live = offer.strategies.filter((each) => each.live);
  const unit = game.alphabet.some((letter) => /\p{L}/u.test(letter)) ? "letters" : "symbols";
  choose("list", tree ? TREE + tree.name : settings.answers, [
    ...offer.answers.map((name) => [name, LISTS[name] ?? sentence(name)]),
    ...[...trees].map(({ name }) => [TREE + name, name]),
  ]);
  choose(
    "length",
    game.length,
    (tree ? [tree.length] : lengthsOf(settings.answers)).map((n) => [n, `${n} ${unit}`]),
  );
  choose(
    "mode",
    mode,
    (tree || game.boards > 1 ? [mode] : offer.modes).map((name) => [name, sentence(name)]),
  );
  choose(
    "boards",
    game.boards,
    (tree && mode !== "normal" ? [1] : boards).map((n) => [n, counted(n, "board")]),
  );
  choose("strategy", settings.strategy ?? "", [
    ["", "The best"],
    ...live.map(({ name }) => [name, sentence(name)]),
  ]);
  choose(
    "adversary",
    settings.adversary ?? "",
    [
      ["", "A hidden word"],
      [true, "The adversary"],
    ].slice(0, game.boards > 1 ? 1 : 2),
  );
  for (const name of ["opener", "first_letter", "used"]) {
    if (field(name)) field(name).value = settings[name] ?? "";
  }
  for (const [name, hidden] of [
    ["adversary", !hosted],
    ["first_letter", Boolean(tree)],
  ]) {
    if (field(name)) field(name).parentNode.hidden = hidden;
  }

  const strategy = live.find(({ name }) => name === settings.strategy);
  fill(
    byId("settings-help"),
    game.boards > 1 ? "Several boards are played in normal mode." : MODES[mode],
    strategy && ` ${sentence(strategy.name)}: ${strategy.summary}.`,
    settings.adversary && " The adversary hides no word, and keeps as many as it can.",
    settings.opener &&
      !game.fields.opener &&
      ` The opening is not used: it needs words of ${game.length} ${unit}.`,
  );
  const summary = [
    ...["list", "length"].map((name) => field(name).selectedOptions[0].text),
    game.boards > 1 ? `${game.boards} boards` : sentence(mode),
    settings.adversary && "Adversary",
    strategy && sentence(strategy.name),
    settings.first_letter && `From ${capitals(settings.first_letter, game)}`,
    game.fields.opener && capitals(game.fields.opener, game),
    game.fields.used && counted(game.fields.used.split(",").length, "past answer"),
  ];
  fill(byId("settings-summary"), summary.filter(Boolean).join(" · "));

  remember("settings", { ...settings, adversary: undefined, first_letter: undefined });
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = ({ target }) => {
    const value = target.value.trim();
    const list = value.startsWith(TREE)
      ? { tree: value.slice(TREE.length) }
      : { tree: null, answers: value };
    const numbers = value === "equations" || settings.answers === "equations";
    const change =
      target.name === "list"
        ? { ...list, ...(numbers && { length: null }) }
        : { [target.name]: value };
    onChange(tidied({ ...settings, ...change }));
  };
}

/** The static site lacks some of the controls. */
function choose(name, value, choices) {
  if (!field(name)) return;
  const select = fill(
    field(name),
    choices.map((choice) => option(...choice)),
  );
  Object.assign(select, { value, disabled: choices.length < 2 });
}
