// Practice: the service hides a word, and the browser keeps the token and the guesses.

import { Enquiry, Refusal, query } from "./api.js";
import { byId, element, fill, unseen } from "./dom.js";
import { Entry } from "./entry.js";
import { keyboard } from "./keyboard.js";
import { recall, remember, setAddress } from "./memory.js";
import { report } from "./report.js";
import { capitals } from "./text.js";
import { describeClue, emptyRows, parseClue, tileRow } from "./tiles.js";

let game;
/** The service's last reply, or null before the first. */
let state = null;
let hints = 0;

const [status, keys, reviewed] = ["status", "keyboard", "review"].map((name) =>
  byId(`practice-${name}`),
);
const [played, unplayed] = [element("div.rows"), element("div.rows")];
const playing = new Enquiry(byId("practice-failure"));
const helping = new Enquiry(byId("practice-failure"), reviewed);

const entry = new Entry({
  label: "Your guess",
  onType: () => fill(playing.alert),
  onEnter: submit,
});
entry.input.inputMode = "none"; // the page has its own keyboard
fill(byId("practice-board"), played, entry.node, unplayed);

byId("practice-hint").onclick = hint;
byId("practice-new").onclick = () => {
  start();
  entry.invite();
};

export function open(chosen) {
  game = chosen;
  setAddress({ view: "practice", ...game.fields });
  const saved = recall("practice");
  start(saved?.game === identity() ? saved : null);
}

export const invite = () => entry.invite();

/** The strategy changes the review, not the game. */
const identity = () => query({ ...game.fields, strategy: null });

const cluesOf = (reply) => reply?.clues.map(parseClue) ?? [];

const guesses = () => cluesOf(state).map((clue) => clue.guess);

function start(saved) {
  entry.reset(game);
  show(null);
  playing.run(async (ask) => {
    try {
      show(await ask("practice", { ...game.fields, token: saved?.token, guess: saved?.guesses }));
    } catch (failure) {
      if (!saved || !(failure instanceof Refusal)) throw failure;
      show(await ask("practice", game.fields)); // the service no longer knows the saved game
    }
  });
}

function submit() {
  if (!state || state.answer || playing.busy) return;
  if (!entry.full) return playing.refuse(`Type ${game.length} letters first.`);
  const fields = { ...game.fields, token: state.token, guess: [...guesses(), entry.word] };
  fill(status);
  playing.run(async (ask) => {
    const reply = await ask("practice", fields);
    entry.word = "";
    show(reply);
    played.lastChild.classList.add("fresh");
  });
}

function hint() {
  if (!state) return;
  helping.run(async (ask) => {
    const reply = await ask("hint", { ...game.fields, clue: state.clues, level: hints + 1 });
    hints = 1;
    fill(status, reply.hint);
    entry.invite();
  });
}

function show(reply) {
  [state, hints] = [reply, 0];
  helping.cancel();
  const [clues, over] = [cluesOf(state), Boolean(state?.answer)];
  fill(
    played,
    clues.map((clue) => tileRow(clue, game)),
  );
  fill(unplayed, !over && emptyRows(game, clues.length + 1));
  entry.node.hidden = keys.hidden = byId("practice-hint").hidden = over;
  byId("practice-new").classList.toggle("primary", over);
  drawKeyboard();
  fill(reviewed);
  const heard = clues.length > 0 && unseen(`${describeClue(clues.at(-1), game)}. `);
  fill(status, heard, standing(clues));
  if (state) remember("practice", { game: identity(), token: state.token, guesses: guesses() });
  if (over) review();
}

function standing(clues) {
  if (state?.solved) return `Solved in ${clues.length}.`;
  if (state?.answer) return `The answer was ${capitals(state.answer, game)}.`;
  return `Guess ${clues.length + 1} of ${game.maxGuesses}`;
}

function drawKeyboard() {
  const focused = document.activeElement.dataset.key;
  fill(
    keys,
    keyboard(game, state?.letters ?? {}, (key) => entry.press(key)),
  );
  if (focused) keys.querySelector(`[data-key="${focused}"]`)?.focus();
}

function review() {
  helping.run(async (ask) => {
    fill(reviewed, element("p.card.note", {}, "Reviewing your game…"));
    fill(
      reviewed,
      report(
        await ask("review", { ...game.fields, clue: state.clues, answer: state.answer }),
        game,
      ),
    );
    if (document.activeElement === document.body)
      reviewed.querySelector("h3").focus({ preventScroll: true });
  });
}
