// The form for the settings of whichever game is on show, and what the player should know of them.

import { Enquiry } from "./api.js";
import { byId, element, fill, option } from "./dom.js";
import {
  areAlike,
  gameOf,
  lengthsOf,
  offer,
  ownTrees,
  puzzleOf,
  puzzles,
  settingsOfPuzzle,
  wordsIn,
} from "./games.js";
import { hasPreferences, prefer, preferences, preferred } from "./preferences.js";
import { capitals, counted, sentence } from "./text.js";

const LISTS = { answers: "Common words", likely: "Real puzzles (likely)" };
const MODES = {
  normal: ({ noun }) => `Normal: any ${noun} may be played.`,
  hard: () => "Hard: greens stay in place, and yellows are used again.",
  strict: ({ rule }) => `Strict: every guess must fit all the ${rule.noun} so far.`,
};
const BOARDS = [1, 2, 3, 4, 6, 8, 16, 32];
const TREE = "tree:";

const form = byId("settings-form");
const field = (name) => form.querySelector(`[name=${name}]`);
const checking = new Enquiry(element("div"));

form.onsubmit = (event) => event.preventDefault();
// A field that has the focus has not yet told of its change.
addEventListener("pagehide", () => form.querySelector(":focus")?.blur());

/**
 * A change in the form becomes a preference of this `view`, and then `onChange` hears of it.
 * `own` are the settings that the game on show has in place of the preferred ones, if it has any.
 * `onRevert` hears that the player wants the preferred ones instead.
 */
export function showSettings(view, game, own, onChange, onRevert) {
  showChoices(view, game);
  showTexts(game);
  showNotices(view, game, own, () => onChange({}), onRevert);
  form.oninput = ({ target }) => target.name === "used" && prefer(view, { used: target.value });
  form.onchange = ({ target }) => {
    // The game on show may be a friend's, and nothing else of it becomes a preference.
    prefer(view, changeIn(target, gameOf(preferred(view))));
    onChange(changeIn(target, game));
  };
}

/** Another list keeps the game's length, unless just one of the two is of equations. */
function changeIn({ name, value }, { settings, length }) {
  if (name === "puzzle") return settingsOfPuzzle(value);
  if (name !== "list") return { [name]: value.trim() };
  if (value.startsWith(TREE)) {
    return { puzzle: null, tree: value.slice(TREE.length), answers: null };
  }
  const isOtherKind = [value, settings.answers].includes("equations");
  return { tree: null, answers: value, length: isOtherKind ? null : length };
}

function showChoices(view, game) {
  const { settings } = game;
  const tree = offer.trees.find(({ name }) => name === settings.tree);
  const trees = new Set([...ownTrees(), tree].filter(Boolean));
  const mode = tree?.mode ?? settings.mode ?? "normal";
  const boards = [...new Set([...BOARDS, game.boards])].sort((a, b) => a - b);
  const isFixed = !tree && !offer.answers.includes(settings.answers);
  const lists = isFixed ? [settings.answers] : offer.answers;
  const lengths = tree || isFixed ? [game.length] : lengthsOf(settings.answers);
  const puzzle = puzzleOf(game);
  const isPlayable = (each) => !each.adversary || view === "practice" || each === puzzle;
  const named = puzzles().filter(isPlayable);
  const hosts = [
    ["", "A hidden word"],
    [true, "The adversary"],
  ];
  choose("puzzle", puzzle?.name ?? "", [
    ...(puzzle ? [] : [["", "Your own"]]),
    ...named.map(({ name, title }) => [name, title]),
  ]);
  choose("list", tree ? TREE + tree.name : settings.answers, [
    ...lists.map((name) => [name, LISTS[name] ?? sentence(name.replace("-", " "))]),
    ...[...trees].map(({ name }) => [TREE + name, name]),
  ]);
  choose(
    "length",
    tree?.length ?? settings.length,
    lengths.map((length) => [length, counted(length, game.unit)]),
  );
  choose(
    "mode",
    mode,
    (tree || game.boards > 1 ? [mode] : game.rule.modes).map((name) => [name, sentence(name)]),
  );
  choose(
    "boards",
    settings.boards ?? 1,
    (tree && mode !== "normal" ? [1] : boards).map((count) => [count, counted(count, "board")]),
  );
  choose("strategy", settings.strategy ?? "", [
    ["", "The best"],
    ...offer.strategies.filter(({ live }) => live).map(({ name }) => [name, sentence(name)]),
  ]);
  choose("adversary", settings.adversary ?? "", game.boards > 1 ? hosts.slice(0, 1) : hosts);
  for (const name of ["opener", "first_letter", "used"]) {
    const value = name === "used" ? preferences().used : settings[name];
    if (field(name) && field(name) !== document.activeElement) field(name).value = value ?? "";
  }
  field("opener").placeholder = game.noun === "code" ? "" : "crane toils";
  const hidden = {
    adversary: view !== "practice",
    boards: view === "review",
    length: view === "review",
    first_letter: Boolean(tree) || isFixed,
    used: Boolean(game.feedback),
    puzzle: !named.length,
  };
  for (const name in hidden) if (field(name)) field(name).parentNode.hidden = hidden[name];
}

/** The lighter site lacks some of the controls. */
function choose(name, value, choices) {
  if (!field(name)) return;
  const select = fill(
    field(name),
    choices.map((choice) => option(...choice)),
  );
  Object.assign(select, { value, disabled: choices.length < 2 });
}

function showTexts(game) {
  const { settings, fields } = game;
  const mode = field("mode").value;
  const strategy = offer.strategies.find(({ name }) => name === settings.strategy);
  fill(
    byId("settings-help"),
    game.boards > 1 ? "Several boards are played in normal mode." : MODES[mode](game),
    strategy && ` ${sentence(strategy.name)}: ${strategy.summary}.`,
    settings.adversary && " The adversary hides no word, and keeps as many as it can.",
  );
  const chosen = (name) => field(name).selectedOptions[0].text;
  const puzzle = game.feedback && puzzleOf(game);
  const summary = [
    game.feedback && (puzzle?.title ?? sentence(game.feedback)),
    ...(puzzle?.answers ? [] : ["list", "length"].map(chosen)),
    game.boards > 1 ? `${game.boards} boards` : sentence(mode),
    settings.adversary && "Adversary",
    strategy && sentence(strategy.name),
    settings.first_letter && `From ${capitals(settings.first_letter, game)}`,
    settings.loss_cost && `A loss as ${settings.loss_cost}`,
    fields.opener && capitals(fields.opener.replaceAll(",", " "), game),
    fields.used && counted(fields.used.split(",").length, "past answer"),
  ];
  fill(byId("settings-summary"), summary.filter(Boolean).join(" · "));
}

function showNotices(view, game, own, onAdopted, onRevert) {
  const adopt = () => {
    const unset = Object.fromEntries(Object.keys(preferred(view)).map((name) => [name, null]));
    prefer(view, { ...unset, ...game.settings });
    onAdopted();
  };
  const isOwn = view !== "review" && own && hasPreferences();
  const differs = isOwn && !areAlike({ ...own, first_letter: null }, preferred(view));
  const hasOtherPast =
    isOwn && !game.feedback && own.used !== undefined && own.used !== preferences().used;
  const ownSettings = [
    "This game has its own settings. ",
    element("button.link", { onclick: onRevert }, "Use my settings"),
    " · ",
    element("button.link", { onclick: adopt }, "Make these mine"),
  ];
  const notices = [
    (game.lacksTree || game.hasNewTree) && !game.isGone && newsOfTree(game),
    own?.lacksPast && "The sender had past answers that a link cannot carry, so this may differ.",
    differs ? ownSettings : hasOtherPast && "Your past answers count from your next game on.",
    view !== "review" && misfitsInOpening(game),
  ];
  fill(byId("notices"), notices.filter(Boolean).map(notice));
  checking.cancel();
  if (game.fields.opener && view !== "review") checkOpening(game);
}

const notice = (text) => element("p.notice", {}, text);

/** What has become of a game's tree or list since the player last saw it. */
export function newsOfTree({ lacksTree, isGone, settings }) {
  const standIn = isGone ? "" : `, so “${settings.tree ?? settings.answers}” stands in`;
  if (lacksTree) return `The tree “${lacksTree}” is no longer here${standIn}.`;
  if (!settings.tree) return "This game's list now has words of another length.";
  const outcome = isGone ? "this game does not fit the new one" : "this is the new one";
  return `The tree “${settings.tree}” has been changed, and ${outcome}.`;
}

function misfitsInOpening(game) {
  const misfits = wordsIn(game.settings.opener, game).filter((word) => word.length !== game.length);
  const shown = misfits.map((letters) => capitals(letters.join(""), game)).join(", ");
  const words = `this game's ${game.noun}s have ${counted(game.length, game.unit)}`;
  return shown && `Your opening goes without ${shown}, since ${words}.`;
}

function checkOpening(game) {
  checking.run(game, async (ask) => {
    const guess = game.fields.opener.split(",");
    const { slips } = await ask("check", { ...game.fields, used: null, guess });
    const warning = (slip, at) =>
      slip && notice(`${capitals(guess[at], game)}, in your opening, ${slip}. Check its spelling.`);
    byId("notices").append(...slips.map(warning).filter(Boolean));
  });
}

/**
 * The settings of a game after a change in the form. Past answers that the player has just typed
 * are read from the preferences again.
 */
export function changed(settings, { used, ...change }) {
  return {
    ...settings,
    ...change,
    ...(used !== undefined && { used: undefined, lacksPast: false }),
  };
}
