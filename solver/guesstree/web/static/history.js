// History: how the player plays, from the figures that are stored. It asks the solver nothing.

import { setAddress, visit } from "./address.js";
import { byId, element, enable, fill, option, refill } from "./dom.js";
import { offer } from "./games.js";
import { catchUp } from "./keeping.js";
import {
  addToHistory,
  cluesOf,
  dateOf,
  exportedHistory,
  forget,
  keptGames,
  linesIn,
  listenToHistory,
} from "./kept.js";
import { deleteRecord, leftRecords, stateOf, storeRecords } from "./records.js";
import { openReview } from "./reviews.js";
import { standing } from "./standing.js";
import { signed } from "./swings.js";
import { byPuzzle } from "./tally.js";
import { capitals, counted, dayOf, number, sentence } from "./text.js";

const LACKS_LISTS =
  "This page lacks that game's lists or options. To review it in a terminal that has them, " +
  "import this history there and run ";
const PAGE_OF_GAMES = 10;
const LINES_NAMED = 5;
/** The options of the terminal that a review here can follow, besides the page's own settings. */
const PASSED_ON = ["exclude", "used_weight", "ignore_accents", "own_letters", "count_as", "tiles"];
const TERMINAL_ONLY = ["guesses", "accepted", "max_guesses", "bonus", "width"];

const [choice, figures, list, left, status, picker] = [
  "puzzle",
  "figures",
  "games",
  "left",
  "status",
  "file",
].map((name) => byId(`history-${name}`));

let puzzle = null;
let [gamesListed, leftListed] = [PAGE_OF_GAMES, PAGE_OF_GAMES];

choice.onchange = () => {
  [puzzle, gamesListed] = [choice.value, PAGE_OF_GAMES];
  show();
};
byId("history-export").onclick = download;
byId("history-import").onclick = () => picker.click();
picker.onchange = async () => {
  for (const file of picker.files) await upload(file);
  picker.value = "";
  show();
};
listenToHistory(show);

export async function open(asked) {
  puzzle = asked.get("puzzle") ?? puzzle;
  fill(status);
  await show();
  if ((await leftRecords()).length) catchUp().then(show);
}

async function show() {
  if (byId("history").hidden) return;
  const [kept, begun] = [await keptGames(), await leftRecords()];
  if (byId("history").hidden) return;
  // A game that has just been kept is still marked as left, for a moment.
  const records = begun.filter((record) => !kept.some((game) => game.id === record.id));
  const puzzles = byPuzzle(kept);
  const title = puzzles.has(puzzle) ? puzzle : puzzles.keys().next().value;
  const games = puzzles.get(title) ?? [];
  setAddress({ view: "history", puzzle: title === puzzle && title });
  fill(
    choice,
    [...puzzles].map(([name, own]) => option(name, `${name} (${counted(own.length, "game")})`)),
  ).value = title;
  choice.parentNode.hidden = !puzzles.size;
  enable(byId("history-export"), puzzles.size > 0);
  fill(figures, games.length ? standing(games, reviewAgain) : invitation());
  refill(list, games.length > 0 && gamesCard(games));
  refill(left, records.length > 0 && leftCard(records));
}

const invitation = () =>
  element(
    "p.card",
    {},
    "No games are kept yet. A game that you finish in Solve or Practice comes here by itself, " +
      "and a review has a button to keep its game.",
  );

const shownWords = (words) => element("bdi.word", {}, capitals(words.replaceAll(",", " "), {}));

function gamesCard(games) {
  const item = (game) => {
    const result = game.solved ? `in ${game.guesses.length}` : "lost";
    const sum = `choices ${signed(game.cost, 1)}, luck ${signed(-game.luck_guesses, 1)}`;
    const name = [shownWords(game.answer ?? game.guesses.at(-1)), ` ${result}`];
    const about = `${dayOf(game.date)} · ${sum}`;
    return entry(game.id, game.answer ? name : "Lost", about, {
      onOpen: () => reviewAgain(game),
      onForget: () => forgetGame(game),
    });
  };
  const items = games.slice(-gamesListed).reverse().map(item);
  return listCard("Games", items, games.length, () => (gamesListed += 5 * PAGE_OF_GAMES));
}

function leftCard(records) {
  const item = (record) => {
    const { rows, clues } = stateOf(record);
    const words = rows?.map((row) => row.guess) ?? clues.map((clue) => clue.split(":")[0]);
    const about = `${dayOf(dateOf(record.leftAt))} · ${sentence(record.view)}`;
    return entry(record.id, shownWords(words.join(" ")), about, {
      onOpen: () => visit({ view: record.view }, record.id),
      onForget: () => forgetRecord(record),
    });
  };
  const items = records.slice(0, leftListed).map(item);
  return listCard("Unfinished games", items, records.length, () => (leftListed += PAGE_OF_GAMES));
}

const entry = (id, name, about, { onOpen, onForget }) =>
  element(
    "li",
    {},
    element(
      "button.line",
      { onclick: onOpen },
      element("span", {}, name),
      element("span.note", {}, about),
    ),
    element(
      "button.link",
      { onclick: onForget, "data-key": id, "aria-label": `Forget ${about}` },
      "Forget",
    ),
  );

function listCard(title, items, count, onMore) {
  const more = () => {
    onMore();
    show();
  };
  return element(
    "div.card.stack",
    {},
    element("h3", {}, title),
    element("ol.ruled", {}, items),
    count > items.length &&
      element("button", { onclick: more, "data-key": title }, `Show more of the ${number(count)}`),
  );
}

async function forgetGame(game) {
  const lines = await forget(game.id);
  offerUndo(game.date, () => addToHistory(lines));
}

async function forgetRecord(record) {
  await deleteRecord(record.id);
  offerUndo(dateOf(record.leftAt), () => storeRecords(record));
}

async function offerUndo(date, restore) {
  const undo = async () => {
    await restore();
    fill(status);
    show();
  };
  await show();
  const button = element("button.link", { onclick: undo }, "Undo");
  tell(`The game of ${dayOf(date)} is forgotten. `, button);
}

/** Open a kept game with the lists, the options and the past answers that it had. */
function reviewAgain(game) {
  const { options } = game;
  const tree = offer.trees.find(({ name, digest }) =>
    game.lists ? digest === game.digest : name === options.tree,
  );
  const isOnOffer = tree ?? (!game.lists && offer.answers.includes(options.answers));
  if (
    !isOnOffer ||
    TERMINAL_ONLY.some((name) => name in options && !(tree && name === "guesses"))
  ) {
    const command = element("code", {}, `guesstree review --game ${game.id}`);
    return tell(LACKS_LISTS, command, ".");
  }
  const more = Object.fromEntries(PASSED_ON.map((name) => [name, options[name]]));
  const settings = { ...options, tree: tree?.name, used: options.used ?? "", more };
  openReview(settings, { clue: cluesOf(game), answer: game.answer ?? undefined });
}

function tell(...parts) {
  const close = element("button.link", { onclick: () => fill(status) }, "Close");
  fill(status, element("p.notice", {}, parts, " ", close));
}

async function download() {
  const href = URL.createObjectURL(await exportedHistory());
  element("a", { href, download: `guesstree-history-${dateOf(Date.now())}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function upload(file) {
  const { sound, damaged, later } = linesIn(await textOf(file));
  if (!sound.length && damaged.length) {
    return tell(`${file.name} is not a history file. Choose one that guesstree exported.`);
  }
  const added = await addToHistory(sound);
  tell(
    `Added ${counted(added, "game")} from ${file.name}.`,
    damaged.length > 0 && ` Left out ${numbered(damaged)} as damaged.`,
    later.length > 0 && ` Left out ${numbered(later)}, from a later guesstree.`,
  );
}

/** Unlike `file.text()`, this obeys a byte-order mark. */
const textOf = (file) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result ?? "?");
    reader.readAsText(file);
  });

function numbered(lines) {
  const more = lines.length > LINES_NAMED ? ` and ${number(lines.length - LINES_NAMED)} more` : "";
  return `${lines.length > 1 ? "lines" : "line"} ${lines.slice(0, LINES_NAMED).join(", ")}${more}`;
}
