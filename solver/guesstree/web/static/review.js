// Review: a game played elsewhere, from whatever is pasted into one box.
//
// A state has the `text` in the box, the text that was `asked` about, and what was read from that:
// the `settings` and the game as `played`. One from a link `isVeiled` until its reader asks.
// It may have the `date` of the game, and the id of the kept game that it is or that it was edited
// from, as `keptId` or `mendsId`.

import { setAddress, unveiled, visit } from "./address.js";
import { Enquiry, fieldsOf } from "./api.js";
import { byId, element, fill, refill } from "./dom.js";
import { Refusal } from "./failure.js";
import { addressOf, gameOf, gameOfState, settingsIn, withSendersPast } from "./games.js";
import { keeper } from "./keeper.js";
import { takePictures, unclearRow } from "./pictures.js";
import { preferred } from "./preferences.js";
import { Desk } from "./records.js";
import { report, veiledReport } from "./report.js";
import { reviewAddress, reviewLink, textOf } from "./reviews.js";
import { changed, showSettings } from "./settings.js";

const INVITATION =
  "Each guess is set beside the solver's move in the same position, and graded on what you " +
  "could know then. You see how many guesses went to your choices, and how many to luck.";
const ASK_FOR_ANSWERS = "Add a line with “answers:” and the word of every board, in order.";
const CUT_OFF = "This link is cut off. Ask for all of it.";
/** The solver's own message might give a word away. */
const VEILED_REFUSAL =
  "This link is cut off, or its game cannot be played here. Ask for all of it.";

const BLANK = { settings: null, text: "" };

const desk = new Desk("review", {
  blank: () => BLANK,
  isBegun: (state) => Boolean(state.played || state.text),
  isSame: (state, linked) =>
    Boolean(state.played && linked.played) && addressIn(state) === addressIn(linked),
  show,
});

const [form, box, result] = ["form", "text", "report"].map((name) => byId(`review-${name}`));
const enquiry = new Enquiry(byId("review-failure"), result);

/** What the review on show was made from, so that typing in the box does not ask for it again. */
let shown = null;

const addressIn = (state) => reviewLink(gameOfState(state, "review"), state.played);

box.oninput = () => desk.amend({ text: box.value });
byId("review-clear").onclick = byId("review-own").onclick = () => {
  desk.start(BLANK);
  box.focus();
};
// The tab leads on from a friend's review, which has no box.
document.querySelector("nav [href$=review]").onclick = ({ target }) => {
  if (target.ariaCurrent && desk.now.isVeiled) desk.start(BLANK);
};

form.onsubmit = (event) => {
  event.preventDefault();
  const text = box.value;
  const linked = text.trim().match(/^https?:\S*\?(\S*(?:game|clue)=\S+)$/)?.[1];
  const { played, asked, settings, date, keptId, mendsId } = desk.now;
  shown = null;
  if (played && text.trim() === asked.trim()) return show();
  if (played || linked) desk.amend({ text: asked ?? "" });
  if (linked) return visit({ ...fieldsOf(linked), view: "review" });
  if (!played) return desk.amend({ asked: text });
  // A game that is mended keeps its settings, and another one starts from the player's own.
  const carried = { settings, date: keptId ? undefined : date, mendsId: keptId ?? mendsId };
  desk.start({ ...(isMended(asked, text) ? carried : BLANK), text, asked: text });
};

takePictures("review", () => (!desk.now.played && desk.now.settings) || preferred("review"), usePicture);

/** What was read goes into the box. If a row may be misread, it waits there to be checked. */
function usePicture(settings, rows) {
  const text = textOf({ clue: rows.map(({ guess, pattern }) => `${guess}:${pattern}`) });
  const doubts = rows.flatMap(({ doubt }, turn) => (doubt ? unclearRow(turn, doubt) : []));
  desk.start({ settings, text, asked: doubts.length ? undefined : text });
  if (!doubts.length) return;
  enquiry.refuse(`${doubts.join(" ")} Mend that in the box, and then review the game.`);
}

/** Whether nearly all the words and rows of a text are still there. */
function isMended(before, after) {
  const [parts, kept] = [before.split(/\s+/), new Set(after.split(/\s+/))];
  return parts.filter((part) => !kept.has(part)).length <= Math.min(2, parts.length / 3);
}

export async function open(asked) {
  const address = asked.has("game") ? unveiled(asked.get("game")) : asked;
  const settings = address && settingsIn(address);
  const clue = address?.getAll("clue") ?? [];
  const played = { clue, answer: address?.get("answer") ?? undefined };
  const text = textOf(played);
  const isWhole = settings && clue.length > 0;
  const game = isWhole && { settings: withSendersPast(settings, address), played, asked: text };
  const isCutOff = asked.has("game") && !game;
  const blank = settings || isCutOff ? { settings, text: "" } : null;
  shown = null;
  await desk.open(game ? { ...game, text, isVeiled: true } : blank);
  if (isCutOff) enquiry.refuse(CUT_OFF);
  else if (!game && desk.record && desk.now.isVeiled) desk.start(BLANK);
}

function show() {
  if (byId("review").hidden) return;
  const state = desk.now;
  const game = gameOfState(state, "review");
  form.hidden = byId("settings").hidden = Boolean(state.isVeiled);
  byId("review-own").hidden = !state.isVeiled;
  byId("review").classList.toggle("answered", Boolean(state.played));
  if (box.value !== (state.isVeiled ? "" : state.text))
    box.value = state.isVeiled ? "" : state.text;
  const own = state.settings && { view: "review", ...addressOf(game) };
  const address = state.played ? reviewAddress(game, state.played) : (own ?? { view: "review" });
  setAddress(address, { record: desk.record.id });

  const request = JSON.stringify([desk.record.id, game.fields, state.asked, state.isVeiled]);
  if (request + Boolean(state.played) === shown) return;
  shown = request + Boolean(state.played);
  showForm(game);
  showSettings("review", state.isVeiled ? gameOf({}) : game, state.settings, changeSettings);
  if (state.played) return review(state, game);
  if (state.asked) return read(state, game);
  enquiry.cancel();
  fill(result, element("p.note", {}, INVITATION));
}

/** Only Wordle's colours can be read from a share text or a picture. */
function showForm({ feedback, rule, noun }) {
  const typed = `Type your guesses, alone or each with its ${rule.noun}`;
  fill(box.labels[0], feedback ? typed : "Paste the share text, and type your guesses below it");
  byId("review-picture").hidden = byId("review-picture-help").hidden = Boolean(feedback);
  box.placeholder = noun === "code" ? "1234 1356 3526" : "slate crony chord";
  fill(byId("review-example"), box.placeholder.split(" ").at(-1));
}

function changeSettings(change) {
  const { settings, played } = desk.now;
  const isOtherRule = () => gameOf(changed(settings, change)).rule !== gameOf(settings).rule;
  if (played && ("puzzle" in change || isOtherRule())) return desk.start(BLANK);
  const length = played && { length: settings.length };
  const isOwn = settings || change.first_letter;
  const next = isOwn && { ...changed(settings ?? preferred("review"), change), ...length };
  desk.amend({ settings: next || null });
}

/** The text says what the puzzle is, and the settings hold where it is silent. */
function read({ asked, settings }, game) {
  const { puzzle, tree, answers, mode, adversary } = gameOf({
    ...(settings ?? preferred("review")),
    boards: 1,
  }).fields;
  enquiry.run(game, async (ask) => {
    const fields = { puzzle, tree, answers, mode, adversary, text: asked };
    const reply = await ask("read", fields).catch((failure) => {
      if (failure.option === "answer") failure.wayOut = ASK_FOR_ANSWERS;
      throw failure;
    });
    const { clue, answer, date, ...ofText } = reply;
    desk.amend({
      settings: { ...(settings ?? preferred("review")), ...ofText },
      played: { clue, answer: answer ?? undefined },
      date: desk.now.date ?? date,
    });
  });
}

function review({ played, isVeiled }, game) {
  const { id } = desk.record;
  enquiry.run(game, async (ask) => {
    const reply = await ask("review", { ...game.fields, ...played }).catch((failure) => {
      throw isVeiled && failure instanceof Refusal ? new Refusal(VEILED_REFUSAL) : failure;
    });
    const reveal = () => desk.amend({ isVeiled: false });
    const onChange = (changes) => id === desk.record.id && desk.amend(changes);
    const mayKeep = !isVeiled && reply.outcome !== "unfinished";
    const keeping = mayKeep && keeper(reply, game, desk.now, onChange);
    const link = reviewLink(game, played);
    const card = isVeiled ? veiledReport(reply, game, reveal) : report(reply, game, link, keeping);
    refill(result, card);
    if (!document.activeElement.matches("#settings *")) result.querySelector("h3").focus();
  });
}
