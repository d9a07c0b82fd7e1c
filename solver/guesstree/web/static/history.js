// History: how the player plays, from the figures that are stored with each game.

import { setAddress, visit } from "./address.js";
import { Enquiry } from "./api.js";
import { byId, element, enable, fill, option, refill } from "./dom.js";
import { gameOf, offer } from "./games.js";
import { cardsOf } from "./history-cards.js";
import {
  catchUp,
  cluesOf,
  currentSums,
  dated,
  endOf,
  exportHistory,
  forget,
  historyKeys,
  historyLine,
  importHistory,
  keep,
  lastSums,
  listenToHistory,
  refused,
} from "./history-store.js";
import { dateField } from "./keeper.js";
import { forgetRecord, leftRecords, stateOf } from "./records.js";
import { openReview } from "./reviews.js";
import { capitals, counted, dateOf, dayOf, number, sentence } from "./text.js";

const LACKS_LISTS =
  "This page lacks that game's lists or options. To review it in a terminal that has them, " +
  "import this history there and run ";
const PAGE_OF_GAMES = 10;
/** The options of the terminal that a review here can follow, besides the page's own settings. */
const PASSED_ON = ["exclude", "used_weight", "ignore_accents", "own_letters", "count_as", "tiles"];
const TERMINAL_ONLY = ["guesses", "accepted", "symbols", "max_guesses", "bonus", "width"];

const [choice, figures, list, left, status, picker] = [
  "puzzle",
  "figures",
  "games",
  "left",
  "status",
  "file",
].map((name) => byId(`history-${name}`));

const enquiry = new Enquiry(byId("history-failure"));

/** What is drawn: the `sums`, the `keys` of the lines that are stored, and the games `begun`. */
let shown = null;
let puzzle = null;
/** The id of the game whose date is being changed, if any. */
let dating = null;
let [gamesListed, leftListed] = [PAGE_OF_GAMES, PAGE_OF_GAMES];

/** Do what the player has asked for, or say why it failed. */
const act = (task) => new Enquiry(status).run(null, task);

choice.onchange = () => {
  [puzzle, gamesListed] = [choice.value, PAGE_OF_GAMES];
  draw();
};
byId("history-export").onclick = () => act(download);
byId("history-import").onclick = () => picker.click();
picker.onchange = async () => {
  const [file] = picker.files;
  if (file) await act((ask) => upload(ask, file));
  picker.value = "";
};
listenToHistory(show);

export async function open(asked) {
  puzzle = asked.get("puzzle") ?? puzzle;
  dating = null;
  fill(status);
  await show();
  if (shown?.begun.length) catchUp().then(show);
}

/** Show the last sums at once, and then the solver's new ones if the history has changed. */
async function show() {
  if (byId("history").hidden) return;
  await enquiry.run(null, async (ask) => {
    const [sums, keys, begun] = await Promise.all([lastSums(), historyKeys(), leftRecords()]);
    fill(enquiry.alert);
    draw({ sums: keys.size ? sums : null, keys, begun });
    const current = await currentSums(ask, sums);
    if (current !== shown.sums) draw({ sums: current, keys: await historyKeys() });
  });
}

function draw(changes) {
  const { sums, keys, begun } = (shown = { ...shown, ...changes });
  if (byId("history").hidden) return;
  const puzzles = sums?.puzzles ?? [];
  const chosen = puzzles.find(({ title }) => title === puzzle) ?? puzzles[0];
  const isListed = (game) =>
    game.puzzle === chosen.puzzle && game.practice === chosen.practice && keys.has(game.id);
  const games = sums?.games.filter(isListed) ?? [];
  const unreadable = sums?.unreadable.filter((key) => keys.has(key)) ?? [];
  // A game that has just been kept is still marked as left, for a moment.
  const records = begun.filter((record) => !keys.has(record.id));
  if (sums || !keys.size) {
    setAddress({ view: "history", puzzle: chosen?.title === puzzle && puzzle });
  }
  const named = ({ title, played }) => option(title, `${title} (${counted(played, "game")})`);
  fill(choice, puzzles.map(named)).value = chosen?.title;
  choice.parentNode.hidden = !chosen;
  enable(byId("history-export"), keys.size > 0);
  fill(
    figures,
    unreadable.length > 0 && damageNotice(unreadable),
    chosen ? cardsOf(chosen, games, reviewAgain) : !keys.size && invitation(),
  );
  refill(list, games.length > 0 && gamesCard(games));
  const unfinished = records.filter((record) => !whyUncounted(record));
  refill(
    left,
    leftCard("Unfinished games", unfinished),
    leftCard("Games that are not counted", records.filter(whyUncounted)),
  );
}

function damageNotice([key, ...others]) {
  const more = others.length > 0 && ` and ${number(others.length)} more`;
  const remove = () => forgetWithUndo(`Game ${key}`, () => forget(key));
  return element(
    "p.notice",
    {},
    ["Left out game ", element("bdi", {}, key), more, " as damaged. "],
    "Export the history to mend it, or ",
    element("button.link", { onclick: remove }, "forget it"),
  );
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
    const name = [shownWords(game.answer ?? game.guesses.at(-1)), ` ${result}`];
    const about = `${dayOf(game.date)} · ${sumOf(game.rounded)}`;
    const onDate = () => {
      dating = dating === game.id ? null : game.id;
      draw();
    };
    const tools = {
      Date: onDate,
      Forget: () => forgetWithUndo(gameOn(game.date), () => forget(game.id)),
    };
    return [
      entry(game.id, game.answer ? name : "Lost", about, () => reviewAgain(game.id), tools),
      dating === game.id && dateForm(game),
    ];
  };
  const items = games.slice(-gamesListed).reverse().map(item);
  return listCard("Games", items, games.length, () => (gamesListed += 5 * PAGE_OF_GAMES));
}

/** What a game's choices and luck did, in guesses. */
function sumOf({ cost, luck_guesses: luck }) {
  const choices = cost > 0 ? `choices cost ${cost.toFixed(1)}` : "choices cost nothing";
  const fortune = `luck ${luck > 0 ? "saved" : "cost"} ${Math.abs(luck).toFixed(1)}`;
  return luck ? `${choices}, ${fortune}` : choices;
}

function dateForm({ id, date }) {
  const move = async (ask, day) => {
    const { replaced } = await keep(ask, dated(await historyLine(id), day));
    const isMerged = replaced.some((line) => line.id !== id);
    const merged = isMerged && " That day had the same game, so it counts once.";
    tell(`The game is now of ${dayOf(day)}.`, merged);
    dating = null;
    show();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const { value } = event.target.querySelector("input");
    act((ask) => move(ask, value));
  };
  const save = element("button.primary", {}, "Save");
  return element("li", {}, element("form.keeper", { onsubmit }, dateField(date), save));
}

/** Why a game that is over is not in the history. For one that is not over, this is null. */
function whyUncounted(record) {
  if (!endOf(record)) return stateOf(record).answer ? "given up" : null;
  return refused.has(record.id) ? "a row needs mending" : "waiting for its review";
}

function leftCard(title, records) {
  const item = (record) => {
    const { rows, clues } = stateOf(record);
    const words = rows?.map((row) => row.guess) ?? clues.map((clue) => clue.split(":")[0]);
    const date = dateOf(record.leftAt);
    const about = [dayOf(date), sentence(record.view), whyUncounted(record)].filter(Boolean);
    const open = () => visit({ view: record.view }, record.id);
    return entry(record.id, shownWords(words.join(" ")), about.join(" · "), open, {
      Forget: () => forgetWithUndo(gameOn(date), () => forgetRecord(record)),
    });
  };
  const items = records.slice(0, leftListed).map(item);
  const onMore = () => (leftListed += PAGE_OF_GAMES);
  return items.length > 0 && listCard(title, items, records.length, onMore);
}

/** `tools` has an action under the name of each small button. */
function entry(id, name, about, onOpen, tools) {
  const tool = ([text, onclick]) =>
    element(
      "button.link",
      { onclick, "data-key": `${text} ${id}`, "aria-label": `${text}: ${about}` },
      text,
    );
  const parts = [element("span", {}, name), element("span.note", {}, about)];
  return element(
    "li",
    {},
    element("button.line", { onclick: onOpen }, parts),
    Object.entries(tools).map(tool),
  );
}

function listCard(title, items, count, onMore) {
  const more = () => {
    onMore();
    draw();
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

const gameOn = (date) => `The game of ${dayOf(date)}`;

/** `remove()` gives the way to undo it. */
const forgetWithUndo = (name, remove) =>
  act(async () => {
    const restore = await remove();
    const undo = async () => {
      await restore();
      fill(status);
      show();
    };
    tell(`${name} is forgotten. `, element("button.link", { onclick: () => act(undo) }, "Undo"));
    show();
  });

const reviewAgain = (id) => act(async () => openGame(await historyLine(id)));

/** Open a game's review with the lists, the options and the past answers that it had. */
function openGame(game) {
  if (!game) return show();
  const { options } = game;
  const tree = offer.trees.find(({ name, digest }) =>
    game.lists ? digest === game.digest : name === options.tree,
  );
  const more = Object.fromEntries(PASSED_ON.map((name) => [name, options[name]]));
  const settings = { ...options, tree: tree?.name, used: options.used ?? "", more };
  const here = gameOf(settings);
  const isAsHere = (name) => [undefined, here.settings[name]].includes(options[name]);
  const isBuiltIn = !game.lists && (options.answers || options.puzzle);
  const isOnOffer = tree ?? (isBuiltIn && isAsHere("answers") && isAsHere("length"));
  if (
    !isOnOffer ||
    here.feedback !== game.feedback ||
    TERMINAL_ONLY.some((name) => name in options && !(tree && name === "guesses"))
  ) {
    const command = element("code", {}, `guesstree review --game ${game.id}`);
    return tell(LACKS_LISTS, command, ".");
  }
  openReview(settings, { clue: cluesOf(game), answer: game.answer ?? undefined }, game.id);
}

function tell(...parts) {
  const close = element("button.link", { onclick: () => fill(status) }, "Close");
  fill(status, element("p.notice", {}, parts, " ", close));
}

async function download() {
  const { file, games } = await exportHistory();
  if (!file.size) throw new Error("The history is empty, so nothing was exported.");
  const href = URL.createObjectURL(file);
  element("a", { href, download: `guesstree-history-${dateOf(Date.now())}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  tell(`Exported ${counted(games, "game")}.`);
}

async function upload(ask, file) {
  try {
    const { games, notes } = await importHistory(ask, await textOf(file));
    tell([`Added ${counted(games, "game")} from ${file.name}.`, ...notes.map(sentence)].join(" "));
  } catch (failure) {
    failure.message = `Nothing was added from ${file.name}. ${sentence(failure.message)}`;
    throw failure;
  }
  show();
}

/** Unlike `file.text()`, this obeys a byte-order mark. */
const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error("It cannot be read."));
    reader.readAsText(file);
  });
