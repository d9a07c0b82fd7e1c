// Solve: the player copies a game from elsewhere, and the advice follows each row that is coloured.

import { showAdvice, showOpenRow, showWin } from "./advice.js";
import { Enquiry } from "./api.js";
import { boards } from "./board.js";
import { byId, element, enable, fill, refill } from "./dom.js";
import { Entry } from "./entry.js";
import { cluesIn } from "./failure.js";
import { gameOf, isMissing, settingsIn, tidied, usualSettings } from "./games.js";
import { keyboard } from "./keyboard.js";
import { Story, setAddress } from "./memory.js";
import {
  allGreen,
  closed,
  inPlay,
  isTouched,
  isWon,
  newRow,
  readRow,
  spellRow,
  turned,
} from "./rows.js";
import { showSettings } from "./settings.js";
import { capitals } from "./text.js";

/** Each shape of game keeps its own rows, so that no change of settings loses any. */
const story = new Story("solve", { settings: null, rows: {} }, show);
const [board, help, slips] = ["board", "help", "slips"].map((name) => byId(`solve-${name}`));
const checking = new Enquiry(element("div"));

let game;
/** The turn whose word is being typed again, if any. */
let editing = null;

const entry = new Entry({
  label: "The word you played",
  onType: () => entry.full && enter(entry.word),
  onEnter() {
    if (entry.full) enter(entry.word);
    else if (entry.word) fill(help, `This game's words have ${game.length} letters.`);
  },
});
entry.input.setAttribute("aria-describedby", "solve-help");
addEventListener("keydown", obeyKey, { capture: true });

byId("solve-undo").onclick = () => (editing !== null || entry.word ? stopTyping() : story.undo());
byId("solve-redo").onclick = () => story.redo();
byId("solve-clear").onclick = () => change(editing === null ? [] : rows().toSpliced(editing, 1));

export function open(asked, linked) {
  const wanted = asked && linked && settingsIn(asked);
  if (wanted) {
    const linkedGame = gameOf({ ...wanted, adversary: null, used: settings().used });
    const given = asked.getAll("clue").map((text) => readRow(text, linkedGame));
    const kept = inPlay(story.now.rows[linkedGame.shape] ?? []).filter((row) => !row.open);
    const same = `${inPlay(given).map(spellRow)}` === `${kept.map(spellRow)}`;
    story.step({
      settings: linkedGame.settings,
      rows: { ...story.now.rows, ...(!same && { [linkedGame.shape]: given }) },
    });
    if (kept.length && !same) fill(help, "This is the link's game. Undo brings your own back.");
  } else {
    show();
  }
  entry.invite();
}

function settings() {
  const kept = story.now.settings;
  return kept && !isMissing(kept) ? kept : tidied({ ...usualSettings(), adversary: null });
}

const rows = () => story.now.rows[game.shape] ?? [];

const openRow = () => inPlay(rows()).findIndex((row) => row.open);

function change(next) {
  entry.word = "";
  story.step({ settings: game.settings, rows: { ...story.now.rows, [game.shape]: next } });
}

const changeRow = (turn, how) => change(rows().with(turn, how(rows()[turn])));

function enter(guess) {
  if (editing === null) return play(guess);
  changeRow(editing, (row) => ({ ...row, guess }));
  entry.invite();
}

function play(guess) {
  if (openRow() >= 0) return;
  const played = rows().slice(0, inPlay(rows()).length);
  change([...played, newRow(guess, played, game)]);
  board.querySelector("[data-open]").scrollIntoView({ block: "nearest" });
}

/** With `won`, the open row is all green. */
function closeRow({ won = false } = {}) {
  const turn = openRow();
  changeRow(turn, (row) => closed(won ? allGreen(row, 0) : row, inPlay(rows())[turn]));
  entry.invite();
}

function edit(turn, word = rows()[turn].guess) {
  editing = turn;
  drawBoard();
  entry.word = word;
  entry.input.focus();
}

function stopTyping() {
  entry.word = "";
  show();
}

/** A digit turns that tile of the last word, Enter closes its row, and Backspace reopens the word. */
function obeyKey(event) {
  const [turn, isOpen] = [game && inPlay(rows()).length - 1, game && openRow() >= 0];
  const typing = event.target.matches("input:not([type=checkbox]), select, textarea");
  if (byId("solve").hidden || (typing && event.target !== entry.input)) return;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.key === "Escape") return stopTyping();
  if (turn < 0 || entry.word || editing !== null) return;
  const place = "1234567890".slice(0, game.length).indexOf(event.key);
  if (place >= 0 && game.boards === 1 && (isOpen || !game.alphabet.includes(event.key))) {
    changeRow(turn, (row) => turned(row, 0, place));
  } else if (
    event.key === "Enter" &&
    isOpen &&
    !event.target.closest("button:not(#solve-go), a, summary")
  ) {
    if (isTouched(inPlay(rows())[turn])) closeRow();
  } else if (event.key === "Backspace") {
    edit(turn);
    entry.press("Backspace");
  } else {
    return;
  }
  event.preventDefault();
}

function show() {
  if (byId("solve").hidden) return;
  [game, editing] = [gameOf(settings()), null];
  entry.game = game;
  const shown = inPlay(rows());
  const [last, clue] = [shown.at(-1), shown.filter((row) => !row.open).map(spellRow)];
  setAddress({ view: "solve", ...game.fields, clue });
  showSettings(game, (chosen) => story.step({ settings: chosen }));
  drawBoard();
  check(clue, last?.open ? [last.guess] : []);
  if (last?.open) showOpenRow(game, isTouched(last), closeRow);
  else if (isWon(last)) showWin(game, shown, clue);
  else showAdvice(game, clue, { onPick: play, onRefusal: markSuspect });
}

function drawBoard() {
  const [shown, typing] = [inPlay(rows()), document.activeElement === entry.input];
  const last = shown.at(-1);
  const waits = last?.open || isWon(last) || shown.length >= game.maxGuesses;
  entry.node.hidden = byId("solve-keyboard").hidden = Boolean(waits) && editing === null;
  const on = {
    turn: (turn, at, place) => changeRow(turn, (row) => turned(row, at, place)),
    win: (at) => changeRow(openRow(), (row) => allGreen(row, at)),
    edit,
  };
  refill(board, boards({ rows: shown, game, entry: entry.node, editing, on }));
  if (typing) entry.input.focus({ preventScroll: true });
  const foreign = game.alphabet.some((letter) => !/^[a-z]$/.test(letter));
  refill(byId("solve-keyboard"), foreign && keyboard(game, {}, (key) => entry.press(key)));
  fill(byId("solve-clear"), editing === null ? "Start over" : "Remove row");
  enable(byId("solve-undo"), story.canUndo || editing !== null);
  enable(byId("solve-redo"), story.canRedo);
  enable(byId("solve-clear"), shown.length > 0);
  fill(help, helpFor(last, waits));
}

function helpFor(last, waits) {
  if (editing !== null) return "Correct the word. Its colours stay.";
  if (!last?.open) return waits ? "" : "Type the word you played, or take the suggestion.";
  const keys = game.boards === 1 && matchMedia("(hover: hover)").matches;
  return `Tap the yellow and green tiles${keys ? `, or press 1 to ${game.length}` : ""}. Then Done.`;
}

/** A word that is unlisted or breaks the mode is played all the same, with a note. */
function check(clue, guess) {
  checking.cancel();
  fill(slips);
  const words = inPlay(rows()).map((row) => capitals(row.guess, game));
  if (!words.length) return;
  checking.run(game, async (ask) => {
    const reply = await ask("check", { ...game.fields, clue, guess });
    const note = (slip, turn) => {
      if (!slip) return null;
      for (const row of board.querySelectorAll(`[data-turn="${turn}"]`))
        row.classList.add("doubted");
      const mend = element("button.link", { onclick: () => edit(turn) }, "Edit it");
      return element("p.note", {}, element("bdi", {}, words[turn]), ` ${slip}. `, mend);
    };
    fill(slips, reply.slips.map(note));
  });
}

function markSuspect(message) {
  const [likeliest] = cluesIn(message);
  const marked = (row) => row.dataset.clue === likeliest;
  for (const row of board.querySelectorAll("[data-clue]"))
    row.classList.toggle("suspect", marked(row));
}
