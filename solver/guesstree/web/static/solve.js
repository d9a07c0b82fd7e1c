// Solve: the player copies a game from elsewhere, and the advice follows every change.

import { showAdvice } from "./advice.js";
import { byId, element, enable, fill } from "./dom.js";
import { Entry } from "./entry.js";
import { keyboard } from "./keyboard.js";
import { setAddress } from "./memory.js";
import { chooseList } from "./settings.js";
import { fold } from "./text.js";
import { describeTile, emptyRows, parseClue, spell, tilesOf, wins } from "./tiles.js";

const NEXT_COLOUR = { b: "y", y: "g", g: "b" };

let game;
let clues = [];
/** The clues as they were before each word was added, or all were cleared. */
let past = [];

const [rows, unplayed] = [element("div.rows"), element("div.rows.unplayed")];
const announcer = element("p.unseen", { role: "status" });
const entry = new Entry({
  label: "The word you played",
  onType: () => entry.full && play(entry.word),
  onEnter: () =>
    entry.word && fill(byId("solve-help"), `This game's words have ${game.length} letters.`),
});
entry.input.addEventListener("keydown", correctLastRow);
entry.input.setAttribute("aria-describedby", "solve-help");
fill(byId("solve-board"), rows, entry.node, unplayed, announcer);

byId("solve-undo").onclick = undo;
byId("solve-clear").onclick = () => clues.length && change([]);
byId("solve-likely").querySelector("button").onclick = () => chooseList("likely");

/** `asked` is the address, or null to go on with the game in hand. */
export function open(chosen, asked) {
  const given = asked?.getAll("clue").map((text) => readClue(text, chosen));
  if (given || chosen.length !== game?.length || `${chosen.alphabet}` !== `${game.alphabet}`) {
    [clues, past] = [given ?? [], []];
  }
  game = chosen;
  entry.reset(game);
  const foreign = game.alphabet.some((letter) => letter > "z");
  fill(byId("solve-keyboard"), foreign && keyboard(game, {}, (key) => entry.press(key)));
  drawRows();
  update();
}

export const invite = () => entry.invite();

/** A clue from the address. Where its colours are missing or unreadable, they are grey. */
function readClue(text, chosen) {
  const { guess, pattern } = parseClue(text);
  const letters = fold(guess, chosen);
  const colour = (place) =>
    ({ g: "g", 2: "g", y: "y", 1: "y" })[pattern[place]?.toLowerCase()] ?? "b";
  return { guess: letters.join(""), pattern: letters.map((_, place) => colour(place)).join("") };
}

/** A letter that was green in an earlier row must be green again, so it starts that way. */
function play(guess) {
  const known = (letter, place) =>
    clues.some((clue) => clue.pattern[place] === "g" && [...clue.guess][place] === letter);
  const pattern = [...guess].map((letter, place) => (known(letter, place) ? "g" : "b")).join("");
  change([...clues, { guess, pattern }]);
}

function pick(guess) {
  play(guess);
  rows.lastChild.firstChild.focus();
}

function change(next) {
  past.push(clues);
  show(next);
}

function undo() {
  if (entry.word) entry.word = "";
  else show(past.pop() ?? clues.slice(0, -1));
}

function show(next) {
  clues = next;
  entry.word = "";
  drawRows();
  update();
}

function paint(turn, place, colour = NEXT_COLOUR[clues[turn].pattern[place]]) {
  const clue = clues[turn];
  clue.pattern = [...clue.pattern].with(place, colour).join("");
  dress(rows.children[turn].children[place], tilesOf(clue, game)[place]);
  fill(announcer, describeTile(tilesOf(clue, game)[place]));
  update();
}

/** In the empty field, a digit turns that tile of the last word, and Backspace reopens the word. */
function correctLastRow(event) {
  const last = clues.at(-1);
  if (!last || entry.word || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const place = "1234567890".indexOf(event.key);
  if (place >= 0 && place < last.pattern.length) {
    paint(clues.length - 1, place);
  } else if (event.key === "Backspace") {
    show(clues.slice(0, -1));
    past = [];
    entry.word = [...last.guess].slice(0, -1).join("");
  } else {
    return;
  }
  event.preventDefault();
}

function drawRows() {
  const row = (clue, turn) =>
    element(
      "div.row",
      { role: "group", "aria-label": `Guess ${turn + 1}, ${clue.guess}` },
      tilesOf(clue, game).map((tile, place) =>
        dress(
          element(
            "button.tile",
            { onclick: () => paint(turn, place), onkeydown: step },
            tile.letter,
          ),
          tile,
        ),
      ),
    );
  fill(rows, clues.map(row));
}

function dress(button, tile) {
  button.dataset.colour = tile.colour;
  button.setAttribute("aria-label", describeTile(tile));
  return button;
}

function step({ key, target }) {
  ({ ArrowLeft: target.previousSibling, ArrowRight: target.nextSibling })[key]?.focus();
}

function update() {
  const [clue, solved] = [clues.map(spell), wins(clues.at(-1))];
  setAddress({ view: "solve", ...game.fields, clue });
  if (solved && document.activeElement === entry.input) rows.lastChild.lastChild.focus();
  entry.node.hidden = byId("solve-keyboard").hidden = solved;
  fill(unplayed, !solved && emptyRows(game, clues.length + 1));
  byId("solve-likely").hidden = Boolean(clues.length || game.fields.tree || game.fields.answers);
  enable(byId("solve-undo"), clues.length + past.length > 0);
  enable(byId("solve-clear"), clues.length > 0);
  fill(byId("solve-help"), solved ? "" : help());
  showAdvice(game, clue, pick);
}

function help() {
  if (!clues.length) return "Type the word you played, or take a suggestion.";
  const keys = matchMedia("(hover: hover)").matches ? `, or press 1 to ${game.length}` : "";
  return `Tap each tile until it matches your puzzle${keys}. Then type your next word.`;
}
