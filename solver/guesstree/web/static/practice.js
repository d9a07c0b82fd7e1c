// Practice: a seed and the guesses are the whole game, so it outlasts any restart of the service.

import { Enquiry, query } from "./api.js";
import { byId, element, enable, fill, refill, unseen } from "./dom.js";
import { Entry } from "./entry.js";
import { gameOf, isMissing, settingsIn, usualSettings } from "./games.js";
import { keyboard } from "./keyboard.js";
import { Story, setAddress } from "./memory.js";
import { report } from "./report.js";
import { showSettings } from "./settings.js";
import { capitals } from "./text.js";
import { boardsOf, describeClue, emptyRows, onBoards, parseClue, tileRow } from "./tiles.js";

/** Each choice of rules keeps its own round: a seed, and the service's last reply to it. */
const story = new Story("practice", { settings: null, rounds: {} }, show);

const [board, status, keys, reviewed] = ["board", "status", "keyboard", "review"].map((name) =>
  byId(`practice-${name}`),
);
const playing = new Enquiry(byId("practice-failure"));
const helping = new Enquiry(byId("practice-failure"), reviewed);

let game;
let hints = 0;

const entry = new Entry({ label: "Your guess", onEnter: submit });
entry.input.inputMode = "none"; // the page has its own keyboard

const press = (name, action) => {
  byId(`practice-${name}`).onclick = () => {
    action();
    entry.invite();
  };
};
press("hint", hint);
press("resign", () => advance({ give_up: true }, "step"));
press("new", () => story.step(withRound(newRound())));
press("undo", () => story.undo());
press("redo", () => story.redo());

export function open(asked, linked) {
  const wanted = asked && linked && settingsIn(asked);
  if (wanted) {
    game = gameOf({ ...wanted, used: settings().used });
    const seed = Number.parseInt(asked.get("seed"));
    story.step(withRound(seed >= 0 && seed !== round()?.seed ? newRound(seed) : round()));
  } else {
    show();
  }
  entry.invite();
}

function settings() {
  const kept = story.now.settings;
  return kept && !isMissing(kept) ? kept : usualSettings();
}

/** The strategy and the opening change the review, not the game. */
const rules = () =>
  query({ ...game.fields, strategy: null, opener: null, used: game.fields.used?.length });

const round = () => story.now.rounds[rules()];

const newRound = (seed = Math.floor(Math.random() * 1e6)) => ({ seed, clues: [], letters: {} });

const withRound = (next) => ({
  settings: game.settings,
  rounds: { ...story.now.rounds, [rules()]: next },
});

function submit() {
  if (round().answer || playing.busy) return;
  if (!entry.full) return playing.refuse(`Type ${game.length} letters first.`);
  advance({ word: entry.word }, "amend");
}

/** `how` is the method of the story that keeps the result. */
function advance({ word, give_up }, how) {
  const [before, asked] = [round(), rules()];
  const guess = [...before.clues.map((clue) => parseClue(clue).guess), word];
  playing.run(game, async (ask) => {
    const reply = await ask("practice", { ...game.fields, seed: `${before.seed}`, guess, give_up });
    if (asked !== rules() || JSON.stringify(round()) !== JSON.stringify(before)) {
      return playing.refuse(
        "The game moved on in another tab. Play your word again if you still want it.",
      );
    }
    const { clues, letters, solved, answer } = reply;
    entry.word = "";
    story[how](withRound({ seed: before.seed, clues, letters, solved, answer }));
    for (const row of board.querySelectorAll(".latest")) row.classList.toggle("fresh", !give_up);
    if (before.clues.some((clue, turn) => clue !== clues[turn])) {
      playing.refuse("The word list has changed, so the hidden word and its colours have too.");
    }
  });
}

function hint() {
  helping.run(game, async (ask) => {
    const reply = await ask("hint", { ...game.fields, clue: round().clues, level: hints + 1 });
    hints = 1;
    fill(status, reply.hint);
  });
}

function show() {
  if (byId("practice").hidden) return;
  entry.game = game = gameOf(settings());
  if (!round()) return story.amend(withRound(newRound()));
  const { clues: spelled, letters, answer } = round();
  const [clues, over] = [spelled.map(parseClue), Boolean(answer)];
  hints = 0;
  helping.cancel();
  setAddress({ view: "practice", ...game.fields });
  showSettings(game, (chosen) => story.step({ settings: chosen }), { hosted: true });
  drawBoard(clues, over);
  refill(
    keys,
    keyboard(game, letters, (key) => entry.press(key)),
  );
  entry.node.hidden = keys.hidden = over;
  const enabled = { hint: !over, resign: !over, undo: story.canUndo, redo: story.canRedo };
  for (const name in enabled) enable(byId(`practice-${name}`), enabled[name]);
  byId("practice-new").classList.toggle("primary", over);
  const heard = clues.length > 0 && onBoards(clues.at(-1)).filter(Boolean);
  fill(
    status,
    heard && unseen(`${heard.map((clue) => describeClue(clue, game)).join(". ")}. `),
    standing(),
  );
  fill(reviewed);
  if (over && clues.length) review();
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
  if (game.boards > 1) {
    fill(board, boardsOf(game, rowsOn));
    fill(byId("practice-entry"), entry.node);
  } else {
    fill(board, rowsOn(0), entry.node, emptyRows(game, clues.length + !over));
  }
  if (typing) entry.input.focus({ preventScroll: true });
}

function standing() {
  const { clues, solved, answer } = round();
  if (solved) return `Solved in ${clues.length}.`;
  if (!answer) return `Guess ${clues.length + 1} of ${game.maxGuesses}`;
  return `The ${game.boards > 1 ? "answers were" : "answer was"} ${capitals(answer, game).replaceAll(",", ", ")}.`;
}

function review() {
  const { clues: clue, answer } = round();
  helping.run(game, async (ask) => {
    fill(reviewed, element("p.card.note", {}, "Reviewing your game…"));
    fill(reviewed, report(await ask("review", { ...game.fields, clue, answer }), game));
    if (document.activeElement === document.body)
      reviewed.querySelector("h3").focus({ preventScroll: true });
  });
}
