// Review: a game played elsewhere, from its guesses and a share text or the answer.

import { Enquiry } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { setAddress } from "./memory.js";
import { report } from "./report.js";
import { parseClue, spell } from "./tiles.js";

const INVITATION =
  "Each guess is set beside the solver's move in the same position, and graded on what you " +
  "could know then. Luck is counted apart from skill.";

let game;
/** The game on show, as the fields that review it again. */
let reviewed = { clue: [] };

const [guesses, share, answer, result] = ["guesses", "share", "answer", "report"].map((name) =>
  byId(`review-${name}`),
);
const enquiry = new Enquiry(byId("review-failure"), result);

byId("review-form").onsubmit = (event) => {
  event.preventDefault();
  const guess = guesses.value.split(/[\s,;]+/).filter(Boolean);
  const text = share.value.trim();
  review(
    { guess, share: text, answer: answer.value.trim() || (!text && guess.at(-1)) },
    { focus: true },
  );
};

/** `asked` is the address, or null to go on with the game in hand. */
export function open(chosen, asked) {
  if (asked) {
    reviewed = { clue: asked.getAll("clue"), answer: asked.get("answer") };
    guesses.value = reviewed.clue.map((clue) => parseClue(clue).guess).join(" ");
    [share.value, answer.value] = ["", reviewed.answer ?? ""];
  } else if (chosen.length !== game?.length) {
    reviewed = { clue: [] };
  }
  game = chosen;
  setAddress({ view: "review", ...game.fields, ...reviewed });
  enquiry.cancel();
  if (reviewed.clue.length) review(reviewed, { focus: Boolean(asked) });
  else fill(result, element("p.note", {}, INVITATION));
}

function review(fields, { focus }) {
  enquiry.run(async (ask) => {
    const reply = await ask("review", { ...game.fields, ...fields });
    reviewed = { clue: reply.turns.map(spell), answer: !reply.solved && reply.answer };
    if (reply.mode !== "normal" && !game.fields.mode && !game.fields.tree) {
      reviewed.mode = reply.mode; // a share text set it
    }
    fill(result, report(reply, game));
    if (byId("review").hidden) return;
    setAddress({ view: "review", ...game.fields, ...reviewed });
    if (focus) result.querySelector("h3").focus();
  });
}
