// Practice: a seed and the guesses are the whole game, so it outlasts any restart of the service.
//
// A state is `{settings, layout, seed}` with the last reply's `clues`, `solved`, `answer` and any
// `bounds`. No guess is ever taken back, and nor is giving up, which shows the answer.

import { setAddress } from "./address.js";
import { Enquiry, query } from "./api.js";
import { byId, element, enable, fill, refill, unseen } from "./dom.js";
import { Entry } from "./entry.js";
import { addressOf, areAlike, gameOfState, settingsIn, tidied, withSendersPast } from "./games.js";
import { keepWhenFinished } from "./history-store.js";
import { keyboard } from "./keyboard.js";
import { wins } from "./patterns.js";
import { preferences, preferred } from "./preferences.js";
import { Desk } from "./records.js";
import { report } from "./report.js";
import { reviewLink } from "./reviews.js";
import { changed, newsOfTree, showSettings } from "./settings.js";
import { capitals } from "./text.js";
import { boardsOf, describeClue, emptyRows, onBoards, parseClue, tileRow } from "./tiles.js";

const randomSeed = () => Math.floor(Math.random() * 1e6);

const newGame = (settings = null, seed = randomSeed()) => ({ settings, seed, clues: [] });

const desk = new Desk("practice", {
  blank: newGame,
  isBegun: (state) => state.clues.length > 0,
  isSame: (state, linked) =>
    areAlike(settingsOf(state), linked.settings) &&
    (linked.isSeeded ? linked.seed === state.seed : !state.answer),
  isFinal: (state) => Boolean(state.answer),
  onKept: keepWhenFinished,
  show,
});

const [board, status, keys, reviewed] = ["board", "status", "keyboard", "review"].map((name) =>
  byId(`practice-${name}`),
);
const playing = new Enquiry(byId("practice-failure"));
const helping = new Enquiry(byId("practice-failure"), reviewed);

let game;
let hints = 0;
/** Whether the player has been told that the next tap on Give up is final. */
let isWarned = false;

const entry = new Entry({ label: "Your guess", onEnter: submit });
entry.input.inputMode = "none"; // the page has its own keyboard

const press = (name, action) => {
  byId(`practice-${name}`).onclick = (event) => {
    if (event.detail < 2 || name === "hint") action(); // a double tap is one tap
    entry.invite();
  };
};
press("hint", hint);
press("resign", giveUp);
press("new", startAnother);
press("undo", () => desk.undo());

export async function open(asked) {
  await desk.open(stateIn(asked));
  entry.invite();
}

/** With a seed, an address names one hidden word, which is the same for everyone. */
function stateIn(address) {
  const settings = settingsIn(address);
  const seed = Number.parseInt(address.get("seed"));
  if (!Number.isSafeInteger(seed)) return settings && newGame(settings);
  return { ...newGame(withSendersPast(settings ?? {}, address), seed), isSeeded: true };
}

const settingsOf = (state) => state.settings ?? preferred("practice");

/** The strategy and the opening change the review, and any other setting changes the game. */
const rulesOf = (settings) => query({ ...tidied(settings), strategy: null, opener: null });

function stopTyping() {
  entry.word = "";
  playing.cancel();
}

function startAnother() {
  stopTyping();
  desk.start(newGame());
}

const changeSettings = (change) => goOnWith(changed(settingsOf(desk.now), change));

/** A game goes on under the same rules. It keeps the past answers that its word was drawn with. */
function goOnWith(settings) {
  const own = desk.now.settings;
  const isBegun = desk.now.clues.length > 0;
  if (rulesOf(settings) === rulesOf(game.settings)) {
    return desk.amend({ settings: own && { ...settings, ...(isBegun && { used: own.used }) } });
  }
  const isLeft = (state) =>
    state.clues.length && !state.answer && rulesOf(state.settings) === rulesOf(settings);
  const isPreferred = areAlike(settings, preferred("practice"));
  const fresh = newGame(isPreferred ? null : { ...settings, used: undefined, lacksPast: false });
  stopTyping();
  desk.switchTo(isLeft, fresh);
}

function submit() {
  if (desk.now.answer || playing.busy || game.isGone) return;
  if (!entry.full) return playing.refuse(`Type ${game.length} ${game.unit}s first.`);
  advance({ word: entry.word });
}

/** On a touch screen it takes two taps, since the button is just below the keys. */
function giveUp() {
  if (isWarned || matchMedia("(hover: hover)").matches) return advance({ give_up: true });
  isWarned = true;
  playing.cancel();
  fill(status, "Tap Give up again to end the game and see the answer.");
}

function advance({ word, give_up }) {
  const [{ id }, before, { fields, layout }] = [desk.record, desk.now, game];
  const guess = [...before.clues.map((clue) => parseClue(clue).guess), word];
  const settings = { ...settingsOf(before), ...game.settings };
  settings.used ??= game.feedback ? "" : preferences().used;
  playing.run(game, async (ask) => {
    const reply = await ask("practice", { ...fields, seed: `${before.seed}`, guess, give_up });
    if (id !== desk.record.id) return;
    if (desk.now.answer || `${desk.now.clues}` !== `${before.clues}`) {
      return playing.refuse(
        "The game moved on in another tab. Play your word again if you still want it.",
      );
    }
    const { clues, solved, answer, bounds } = reply;
    entry.word = "";
    desk.amend({
      settings: game.lacksTree ? before.settings : settings,
      layout,
      clues,
      solved,
      answer,
      ...(bounds.length > 0 && { bounds }),
    });
    for (const row of board.querySelectorAll(".latest")) row.classList.toggle("fresh", !give_up);
    if (game.boards > 1 && !answer) bringBoardsIntoView();
    if (before.clues.some((clue, turn) => clue !== clues[turn])) {
      playing.refuse("The word list has changed, so the hidden word and its colours have too.");
    }
  });
}

/** The keyboard keeps to the foot of the screen, where it may cover the newest rows. */
function bringBoardsIntoView() {
  const covered =
    board.getBoundingClientRect().bottom - keys.parentNode.getBoundingClientRect().top;
  if (covered > 0) scrollBy(0, covered + 8);
}

function hint() {
  isWarned = false;
  helping.run(game, async (ask) => {
    const reply = await ask("hint", { ...game.fields, clue: desk.now.clues, level: hints + 1 });
    hints = 1;
    fill(status, reply.hint);
  });
}

function show() {
  if (byId("practice").hidden) return;
  entry.game = game = gameOfState(desk.now, "practice");
  // The seed would hide another word in a list that has changed.
  game.isGone ||= game.hasOtherWords && !desk.now.answer;
  const { seed, answer, settings } = desk.now;
  const [clues, over] = [desk.now.clues.map(parseClue), Boolean(answer || game.isGone)];
  [hints, isWarned] = [0, false];
  helping.cancel();
  const address = { view: "practice", ...addressOf(game), seed: `${seed}` };
  setAddress(address, { record: desk.record.id });
  showSettings("practice", game, settings, changeSettings, () => goOnWith(preferred("practice")));
  drawBoard(clues, over);
  refill(
    keys,
    keyboard(game, clues, (key) => entry.press(key)),
  );
  entry.node.hidden = keys.hidden = over;
  entry.hints = desk.now.bounds;
  const enabled = { hint: !over, resign: !over, undo: desk.canUndo };
  for (const name in enabled) enable(byId(`practice-${name}`), enabled[name]);
  byId("practice-new").classList.toggle("primary", over);
  const heard = clues.length > 0 && onBoards(clues.at(-1)).filter(Boolean);
  fill(
    status,
    heard && unseen(`${heard.map((clue) => describeClue(clue, game)).join(". ")}. `),
    standing(),
  );
  fill(reviewed);
  if (answer && clues.length && !game.isGone) review();
}

function drawBoard(clues, over) {
  const typing = document.activeElement === entry.input;
  const rowsOn = (at) =>
    clues.map((clue, turn) => {
      const own = onBoards(clue)[at];
      const row = own && tileRow(own, game);
      row?.classList.toggle("latest", turn === clues.length - 1);
      return row;
    });
  const isSolved = (at) => clues.some((clue) => wins(onBoards(clue)[at]?.pattern, game));
  byId("practice").classList.toggle("several", game.boards > 1 && !over);
  board.classList.toggle("counted", !game.rule.by_tile);
  if (game.boards > 1) {
    fill(
      board,
      boardsOf(game, clues.length ? rowsOn : () => emptyRows(game).slice(0, 1), isSolved),
    );
    fill(byId("practice-entry"), entry.node);
  } else {
    fill(board, rowsOn(0), entry.node, emptyRows(game, clues.length + !over));
  }
  if (typing) entry.input.focus({ preventScroll: true });
}

function standing() {
  const { clues, solved, answer } = desk.now;
  if (game.isGone) return `${newsOfTree(game)} Start a new game.`;
  if (solved) return `Solved in ${clues.length}.`;
  if (!answer) return `Guess ${clues.length + 1} of ${game.maxGuesses}`;
  const words = capitals(answer, game).replaceAll(",", ", ");
  return `The ${game.boards > 1 ? "answers were" : "answer was"} ${words}.`;
}

function review() {
  const played = { clue: desk.now.clues, answer: desk.now.answer };
  helping.run(game, async (ask) => {
    fill(reviewed, element("p.card.note", {}, "Reviewing your game…"));
    const reply = await ask("review", { ...game.fields, ...played, given_up: true });
    fill(reviewed, report(reply, game, reviewLink(game, played)));
    if (document.activeElement === document.body) {
      reviewed.querySelector("h3").focus({ preventScroll: true });
    }
  });
}
