// Solve: the player copies a game from elsewhere, and the advice follows each row that is coloured.
//
// A state is `{settings, layout, rows}`. Until it has its own settings, the preferred ones count.

import { link, setAddress } from "./address.js";
import { advisedMove, showAdvice, showInstead, showOpenRow, showWin } from "./advice.js";
import { Enquiry, hasEngine } from "./api.js";
import { boards } from "./board.js";
import { byId, element, enable, fill, refill } from "./dom.js";
import { Entry } from "./entry.js";
import {
  addressOf,
  areAlike,
  gameOf,
  gameOfState,
  settingsIn,
  suits,
  tidied,
  withSendersPast,
} from "./games.js";
import { keepWhenFinished } from "./history-store.js";
import { keyboard } from "./keyboard.js";
import { countedMarks, typedCounts, usualMark } from "./patterns.js";
import { takePictures, unclearRow } from "./pictures.js";
import { preferred } from "./preferences.js";
import { Desk } from "./records.js";
import { openReview } from "./reviews.js";
import {
  allGreen,
  cleared,
  closed,
  closedClues,
  doubtedIn,
  coloured,
  inPlay,
  isOver,
  isWon,
  newRow,
  readRow,
  restGrey,
  spellRow,
  turned,
  waitingIn,
} from "./rows.js";
import { changed, newsOfTree, showSettings } from "./settings.js";
import { sharedPicture } from "./shared.js";
import { lettersOf } from "./solver.js";
import { capitals, listed } from "./text.js";
import { looksOf, parseClue } from "./tiles.js";

const BLANK = { settings: null, layout: null, rows: [] };
const AGAIN_IF_GREY = "Colour the tiles, or press Enter again if the rest are grey.";
const AGAIN_IF_NONE = "Give the counts, or press Enter again if both are 0.";

const desk = new Desk("solve", {
  blank: () => BLANK,
  isBegun: (state) => state.rows.length > 0,
  isSame,
  onKept: keepWhenFinished,
  show,
});
const [board, help, slips] = ["board", "help", "slips"].map((name) => byId(`solve-${name}`));
const checking = new Enquiry(element("div"));

let game;
/** The turn whose word is being typed again, if any. */
let editing = null;
/** Whether the last key ended a word. An Enter then is only a habit, and closes no row. */
let isJustTyped = false;
/** Typed words as the lists spell them, such as with an accent or a final form. */
const spellings = new Map();

const entry = new Entry({
  label: "The word you played",
  onType: () => entry.full && enter(entry.word),
  onEnter() {
    if (entry.full) enter(entry.word);
    else if (entry.word) fill(help, `This game's ${game.noun}s have ${game.length} ${game.unit}s.`);
    else if (editing !== null) stopTyping();
    else if (advisedMove() && !isJustTyped) play(advisedMove());
    isJustTyped = false;
  },
});
entry.input.setAttribute("aria-describedby", "solve-help");
addEventListener("keydown", obeyKey, { capture: true });

byId("solve-undo").onclick = () => (editing !== null || entry.word ? stopTyping() : desk.undo());
byId("solve-redo").onclick = () => desk.redo();
byId("solve-clear").onclick = () => (editing === null ? startOver() : removeRow());
const takePicture = takePictures("solve", () => desk.now.settings ?? preferred("solve"), usePicture);

export async function open(asked) {
  await desk.open(stateIn(asked));
  entry.invite();
  const shared = await sharedPicture();
  if (shared) takePicture(shared);
}

function stateIn(address) {
  const named = settingsIn(address);
  if (!named) return null;
  const settings = { ...named, adversary: null };
  const linked = gameOf(settings);
  const rows = address.getAll("clue").map((text) => readRow(text, linked));
  if (!rows.length) return isStartPage(address) ? null : { ...BLANK, settings };
  return { settings: withSendersPast(settings, address), layout: linked.layout, rows };
}

/** Bookmarks of the start page may spell out the settings of a first visit, which nobody chose. */
const isStartPage = (address) => `?${address}` === link({ view: "solve", ...tidied({}) });

/** A bookmark that has only settings goes on with an unfinished game that has the same ones. */
function isSame(state, linked) {
  if (!areAlike(state.settings ?? preferred("solve"), linked.settings)) return false;
  if (!linked.rows.length) return !isFinished(state);
  const own = gameOfState(state, "solve");
  return `${closedClues(state.rows, own)}` === `${inPlay(linked.rows, own).map(spellRow)}`;
}

function isFinished(state) {
  const own = gameOfState(state, "solve");
  return isOver(inPlay(state.rows, own), own);
}

const rows = () => desk.now.rows;

const rowsInPlay = () => inPlay(rows(), game);

const openTurn = () => rowsInPlay().findIndex((row) => row.open);

/** A screenshot of the game on show brings it up to date, and any other starts a new one. */
function usePicture(settings, read) {
  const next = gameOf(settings);
  const taken = read.map(({ guess, pattern, doubt }) => ({ guess, patterns: [pattern], doubt }));
  const state = { settings: { ...settings, ...next.settings }, layout: next.layout, rows: taken };
  const goesOn = rows().every((row, turn) => row.guess === taken[turn]?.guess);
  entry.word = "";
  if (goesOn && suits(next, game.layout)) desk.step(state);
  else desk.start(state);
}

/** No advice rests on a row that may be misread, until the player has mended or passed it. */
function showDoubt(turn) {
  const { guess, doubt } = rows()[turn];
  const pass = ["It is right", () => changeRow(turn, (row) => ({ ...row, doubt: null }))];
  const isBlank = guess.includes("_");
  const help = "Tap ✎ to mend its word, or a tile to mend its colour.";
  showInstead(`${unclearRow(turn, doubt)} ${help}`, isBlank ? ["Type it", () => edit(turn)] : pass);
  markRow(turn);
}

function startOver() {
  entry.word = "";
  desk.start(BLANK);
}

const isUnfinished = (state) => state.rows.length > 0 && !isFinished(state);

/** An unfinished game takes the change if its rows still suit. Otherwise another game does. */
function changeSettings(change) {
  const { settings: own, layout } = desk.now;
  const settings = (own || change.first_letter) && changed(own ?? preferred("solve"), change);
  const next = gameOf(settings || preferred("solve"));
  if (isUnfinished(desk.now) && suits(next, layout)) {
    return desk.step({ settings, layout: next.layout });
  }
  if (!Object.keys(change).length) return show();
  const isPreferred = !settings || areAlike(settings, preferred("solve"));
  const fresh = { ...BLANK, settings: isPreferred ? null : { ...settings, used: undefined } };
  if (suits(next, game.layout)) return desk.start(fresh);
  desk.switchTo((state) => isUnfinished(state) && suits(next, state.layout), fresh);
}

/** An unfinished game takes the player's settings if it can. Otherwise their own comes back. */
function useMySettings() {
  const mine = gameOf(preferred("solve"));
  if (isUnfinished(desk.now) && suits(mine, desk.now.layout)) {
    const settings = { ...preferred("solve"), ...mine.settings };
    return desk.step({ settings, layout: mine.layout });
  }
  desk.switchTo((state) => isUnfinished(state) && suits(mine, state.layout), BLANK);
}

function change(next) {
  [entry.word, isJustTyped] = ["", false];
  const settings = desk.now.settings ?? { ...preferred("solve"), ...game.settings };
  desk.step({ settings, layout: game.layout, rows: next });
}

const changeRow = (turn, how) => change(rows().with(turn, how(rows()[turn])));

const removeRow = () => change(rows().toSpliced(editing, 1));

function enter(guess) {
  if (editing === null) {
    play(guess);
  } else {
    changeRow(editing, (row) => ({ ...row, guess }));
    entry.invite();
  }
  isJustTyped = true;
}

function play(guess) {
  if (openTurn() >= 0) return;
  const played = rows().slice(0, rowsInPlay().length);
  change([...played, newRow(guess, played, game)]);
  board.querySelector(".colouring, [data-open]").scrollIntoView({ block: "nearest" });
}

/** With `won`, the open row is all green. */
function closeRow({ won = false } = {}) {
  const turn = openTurn();
  changeRow(turn, (row) => closed(won ? allGreen(row, 0, game) : row, rowsInPlay()[turn], game));
  entry.invite();
}

function edit(turn) {
  editing = turn;
  drawBoard();
  entry.retype(rows()[turn].guess);
}

function stopTyping() {
  entry.word = "";
  show();
}

/**
 * A digit turns that tile of the last word, or is one of its counts, and Enter closes its row.
 * Backspace goes back into a word only while it has no colours, so that one too many changes no
 * guess.
 */
function obeyKey(event) {
  const typing = event.target.matches("input:not([type=checkbox]), select, textarea");
  if (!game || byId("solve").hidden || (typing && event.target !== entry.input)) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.repeat) return event.key === "Enter" && event.preventDefault();
  if (event.key === "Escape") return stopTyping();
  const [turn, last] = [rowsInPlay().length - 1, rowsInPlay().at(-1)];
  if (!last || entry.word || editing !== null) return;
  const { by_tile } = game.rule;
  const place = (by_tile ? "1234567890" : "0123456789").indexOf(event.key);
  const isDigit = place >= 0 && place < (by_tile ? game.length : game.length + 1);
  const isWhole = game.boards === 1 && usualMark(game);
  const mayClose = last.open && (isWhole || !waitingIn(last, game).length);
  const hasOwnEnter = event.target.closest(
    "a, summary, button:not(#solve-go, .tile, .shortcuts *)",
  );
  if (isDigit && game.boards === 1 && (last.open || !game.alphabet.includes(event.key))) {
    const typed = (row) => coloured(row, 0, typedCounts(row.patterns[0], event.key, game));
    changeRow(turn, by_tile ? (row) => turned(row, 0, place, game) : typed);
  } else if (event.key === "Enter" && mayClose && !hasOwnEnter) {
    if (isJustTyped) fill(help, by_tile ? AGAIN_IF_GREY : AGAIN_IF_NONE);
    else closeRow();
    isJustTyped = false;
  } else if (event.key === "Backspace" && last.open && !last.touched.length) {
    edit(turn);
    entry.press("Backspace");
  } else {
    return;
  }
  event.preventDefault();
}

function show() {
  if (byId("solve").hidden) return;
  if (editing !== null) entry.word = "";
  [game, editing] = [gameOfState(desk.now, "solve"), null];
  entry.game = game;
  const [shown, clue] = [rowsInPlay(), closedClues(rows(), game)];
  const last = shown.at(-1);
  // The start page names no settings, so that a bookmark of it opens on the player's own.
  const named = desk.now.settings && { ...addressOf(game), clue };
  setAddress({ view: "solve", ...named }, { record: desk.record.id });
  showSettings("solve", game, desk.now.settings, changeSettings, useMySettings);
  drawBoard();
  const doubted = doubtedIn(rows());
  check(clue, last?.open ? [last.guess] : []);
  const settings = { ...game.settings, used: game.fields.used ?? "" };
  const review = () => openReview(settings, { clue }, desk.record.id);
  const ending = hasEngine ? ["Review it", review] : ["New game", startOver];
  const on = { ending, onPick: play, onRefusal: markSuspect };
  if (game.isGone) showInstead(`${newsOfTree(game)} Your rows are kept.`, ["New game", startOver]);
  else if (doubted >= 0) showDoubt(doubted);
  else if (last?.open) showOpenRow(game, last, closeRow);
  else if (isWon(last, game)) showWin(game, asSpelled(shown), clue, on);
  else showAdvice(game, clue, on);
}

const asSpelled = (shown) =>
  shown.map((row) => ({ ...row, guess: spellings.get(row.guess) ?? row.guess }));

function drawBoard() {
  const [shown, typing] = [rowsInPlay(), document.activeElement === entry.input];
  const waits = shown.at(-1)?.open || isOver(shown, game) || game.isGone;
  entry.node.hidden = byId("solve-keyboard").hidden = Boolean(waits) && editing === null;
  const onOpenRow = (how) => (at) => changeRow(openTurn(), (row) => how(row, at, game));
  const fresh = ({ guess }) => newRow(guess, rows().slice(0, openTurn()), game);
  const on = {
    turn: (turn, at, place) => changeRow(turn, (row) => turned(row, at, place, game)),
    win: onOpenRow(allGreen),
    grey: onOpenRow(restGrey),
    clear: onOpenRow((row, at) => cleared(row, at, fresh(row))),
    edit,
  };
  board.classList.toggle("counted", !game.rule.by_tile);
  refill(board, boards({ rows: asSpelled(shown), game, entry: entry.node, editing, on }));
  if (typing) entry.input.focus({ preventScroll: true });
  const foreign = game.alphabet.some((letter) => !/^[a-z]$/.test(letter));
  refill(byId("solve-keyboard"), foreign && keyboard(game, [], (key) => entry.press(key)));
  byId("solve-picture")?.toggleAttribute("hidden", Boolean(game.feedback));
  fill(byId("solve-clear"), editing === null ? "Start over" : "Remove row");
  enable(byId("solve-undo"), desk.canUndo || editing !== null);
  enable(byId("solve-redo"), desk.canRedo);
  enable(byId("solve-clear"), shown.length > 0 || Boolean(desk.now.settings));
  fill(help, helpFor(shown.at(-1), waits));
}

function helpFor(last, waits) {
  const hasKeys = matchMedia("(hover: hover)").matches;
  const take = hasKeys ? "press Enter for" : "take";
  const { noun, rule } = game;
  if (editing !== null) return `Type the right ${noun}. Its ${rule.noun} stay.`;
  if (!last?.open) return waits ? "" : `Type the ${noun} you played, or ${take} the suggestion.`;
  const tap = whatToTap();
  if (game.boards > 1) return `${tap} of every board. Then Done.`;
  const keys = rule.by_tile ? `press 1 to ${game.length}` : "type the two digits";
  return hasKeys ? `${tap}, or ${keys}. Then Enter.` : `${tap}. Then Done.`;
}

function whatToTap() {
  const named = (mark) => `${mark.sign}\u00a0${looksOf(mark).said}`.trim();
  const { marks, by_tile } = game.rule;
  if (!by_tile) return `Tap the ${listed(countedMarks(game).map(named), "and")} counts`;
  const given = marks.filter((mark) => mark !== usualMark(game)).map(named);
  if (usualMark(game)) return `Tap the ${listed(given, "and")} tiles`;
  return `Is the answer's letter ${listed(given, "or")}? Tap each tile`;
}

/** A word that is unlisted or breaks the mode is played all the same, with a note. */
function check(clue, guess) {
  checking.cancel();
  fill(slips);
  const typed = rowsInPlay().map((row) => row.guess);
  if (!typed.length || game.isGone || doubtedIn(rows()) >= 0) return;
  checking.run(game, async (ask) => {
    const reply = await ask("check", { ...game.fields, used: null, clue, guess });
    const isNews = typed.some((word, turn) => reply.words[turn] !== (spellings.get(word) ?? word));
    typed.forEach((word, turn) => spellings.set(word, reply.words[turn]));
    if (isNews && editing === null) return show();
    const note = (slip, turn) => {
      if (!slip) return null;
      for (const row of board.querySelectorAll(`[data-turn="${turn}"]`)) {
        row.classList.add("doubted");
      }
      const word = element("bdi", {}, capitals(typed[turn], game));
      const mend = element("button.link", { onclick: () => edit(turn) }, "Edit it");
      return element("p.note", {}, word, ` ${slip}. `, mend);
    };
    fill(slips, reply.slips.map(note));
  });
}

/** A refusal names the `clue` that is likeliest to be wrong and, among several, its `board`. */
function markSuspect({ clue, board: number }) {
  const read = (text) => {
    const { guess, pattern } = parseClue(text);
    return `${lettersOf(guess, game.reading)} ${pattern}`;
  };
  const turn = clue ? rowsInPlay().findIndex((row) => read(spellRow(row)) === read(clue)) : -1;
  markRow(turn, number);
}

function markRow(turn, number) {
  const onBoard = number ? `[data-board="${number - 1}"]` : "";
  for (const row of board.querySelectorAll(`[data-turn="${turn}"]${onBoard}`)) {
    row.classList.add("suspect");
    row.closest("details")?.setAttribute("open", "");
    row.scrollIntoView({ block: "nearest" });
  }
}
