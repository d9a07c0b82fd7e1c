// Review: a game played elsewhere, from its guesses and a share text or the answer.

import { Enquiry } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { gameOf, isMissing, settingsIn, usualSettings } from "./games.js";
import { Story, setAddress } from "./memory.js";
import { report } from "./report.js";
import { showSettings } from "./settings.js";
import { parseClue, spell } from "./tiles.js";

const INVITATION =
  "Each guess is set beside the solver's move in the same position, and graded on what you " +
  "could know then. Luck is counted apart from skill.";

/** `form` is what the player has typed, and `asked` the fields that were last sent. */
const story = new Story("review", { settings: null, form: {}, asked: null }, show);

const inputs = Object.fromEntries(
  ["guesses", "share", "answer"].map((name) => [name, byId(`review-${name}`)]),
);
const result = byId("review-report");
const enquiry = new Enquiry(byId("review-failure"), result);

let game;
/** The request whose review is on show. */
let shown;

const typed = () =>
  Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.value]));

byId("review-form").oninput = ({ target }) => {
  // An answer that was typed for the last game would contradict the next.
  const spent = shown?.reviewed && inputs.answer.value === story.now.asked?.typedAnswer;
  if (spent && target !== inputs.answer) inputs.answer.value = "";
  story.amend({ form: typed() });
};

byId("review-form").onsubmit = (event) => {
  event.preventDefault();
  const guess = inputs.guesses.value.split(/[\s,;]+/).filter(Boolean);
  const [share, given] = [inputs.share.value.trim(), inputs.answer.value.trim()];
  const coloured = share || guess.some((word) => word.includes(":"));
  if (!coloured && !given && game.boards > 1) {
    return enquiry.refuse(
      `Paste the share text, or give the answers of all ${game.boards} boards.`,
    );
  }
  shown = null;
  const fields = { guess, share, answer: given || (!coloured && guess.at(-1)) };
  story.step({
    settings: game.settings,
    form: typed(),
    asked: { fields, typedAnswer: inputs.answer.value },
  });
};

export function open(asked, linked) {
  const wanted = asked && linked && settingsIn(asked);
  if (!wanted) return show();
  const [clue, answer] = [asked.getAll("clue"), asked.get("answer") ?? ""];
  const form = { guesses: clue.map((each) => parseClue(each).guess).join(" "), share: "", answer };
  const played = clue.length && { form, asked: { fields: { clue, answer }, typedAnswer: answer } };
  story.step({ settings: gameOf({ ...wanted, used: settings().used }).settings, ...played });
}

function settings() {
  const kept = story.now.settings;
  return kept && !isMissing(kept) ? kept : usualSettings();
}

function show() {
  if (byId("review").hidden) return;
  const { form, asked } = story.now;
  game = gameOf(settings());
  showSettings(game, (chosen) => story.step({ settings: chosen }));
  for (const [name, input] of Object.entries(inputs)) {
    if (input.value !== (form[name] ?? "")) input.value = form[name] ?? "";
  }
  const request = JSON.stringify([game.fields, asked]);
  if (request === shown?.request) return setAddress(shown.address);
  shown = { request, address: { view: "review", ...game.fields } };
  setAddress(shown.address);
  if (asked) return review(asked.fields);
  enquiry.cancel();
  fill(result, element("p.note", {}, INVITATION));
}

/** The words themselves say how long they are, and a share text how many boards it has. */
function review(fields) {
  const [first] = fields.guess ?? fields.clue.map((clue) => parseClue(clue).guess);
  const sized = gameOf({ ...game.settings, length: [...(first ?? "")].length });
  const boards = fields.share || fields.answer?.includes(",") ? null : sized.fields.boards;
  enquiry.run(game, async (ask) => {
    const reply = await ask("review", { ...sized.fields, length: null, boards, ...fields });
    const mode = reply.mode !== "normal" && !game.fields.tree && reply.mode;
    const played = { clue: reply.turns.map(spell), answer: !reply.solved && reply.answer };
    shown.address = { view: "review", ...sized.fields, boards: null, mode, ...played };
    shown.reviewed = true;
    fill(result, report(reply, game));
    if (byId("review").hidden) return;
    setAddress(shown.address);
    if (!byId("settings").contains(document.activeElement)) result.querySelector("h3").focus();
  });
}
