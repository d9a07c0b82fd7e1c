// The form that keeps a reviewed game in the history, under the day on which it was played.
//
// A pasted game may be a friend's, so it is kept only if the player says so. One that would take
// the place of a kept game does that only after a question.

import { Enquiry } from "./api.js";
import { element, fill, refill } from "./dom.js";
import { cluesOf, dated, ifKept, keep, lineOf, settledLine } from "./history-store.js";
import { newId } from "./records.js";
import { capitals, dateOf, dayOf } from "./text.js";

/** A field for the day on which a game was played, which cannot be in the future. */
export function dateField(value) {
  const limits = { min: "2000-01-01", max: dateOf(Date.now()), required: "" };
  return element("label", {}, "Played on", element("input", { type: "date", value, ...limits }));
}

/** `onChange` hears of each change to the `date`, the `keptId` or the `mendsId`. */
export function keeper(review, game, { date, keptId, mendsId }, onChange) {
  const [choices, alert] = [element("div.stack"), element("div", { role: "alert" })];
  const enquiry = new Enquiry(alert, choices);
  const label = dateField(date ?? dateOf(Date.now()));
  const field = label.querySelector("input");

  field.onchange = () => {
    if (!field.validity.valid) return refuseDate();
    date = field.value;
    onChange({ date });
    offer();
  };

  function refuseDate() {
    enquiry.cancel();
    fill(choices, element("p.failure", {}, "Give the day on which you played: today or earlier."));
  }

  const button = (selector, text, line, mayMend) => {
    const store = async (ask) => {
      const kept = (await keep(ask, line, mayMend)).line;
      [date, keptId, mendsId] = [undefined, kept.id, undefined];
      onChange({ date, keptId, mendsId });
      showKept(kept);
    };
    const onclick = () => enquiry.run(game, store);
    return element(selector, { "data-key": "keep", onclick }, text);
  };

  function showKept(line) {
    field.value = line.date;
    const attributes = { href: "?view=history", "data-key": "keep" };
    refill(choices, element("a.button", attributes, "In your history"));
  }

  function offer() {
    enquiry.run(game, async (ask) => {
      const day = field.value;
      const kept = keptId && (await settledLine(keptId));
      if (field.value !== day) return; // the player has changed it meanwhile
      if (kept && (date ?? kept.date) === kept.date) return showKept(kept);
      const original = kept || (mendsId && (await settledLine(mendsId)));
      const own = { id: newId(), date, practice: original?.practice };
      const apart = await lineOf(ask, review, game.fields, own);
      const line = kept ? dated(kept, date) : { ...apart, id: original?.id ?? keptId ?? apart.id };
      const outcome = await ifKept(ask, line, true);
      const keepIt = button("button.primary", "Keep in my history", line);
      if (outcome.isNew) return refill(choices, keepIt);
      if (!outcome.replaced.length) return showKept(outcome.line);
      const isAnother = (await ifKept(ask, apart)).isNew;
      const isMoved = `${cluesOf(outcome.replaced[0])}` === `${cluesOf(line)}` && date;
      refill(
        choices,
        element("p", {}, `Your history has ${outcome.replaced.map(described).join(" and ")}.`),
        element(
          "div.buttons",
          {},
          button("button", isMoved ? "Change its date" : "Replace it", line, true),
          isAnother && button("button", "Keep both", apart),
        ),
      );
    });
  }

  const described = ({ guesses, date: day }) =>
    `${capitals(guesses.join(" "), game)}, of ${dayOf(day)}`;

  offer();
  return element("div.keeper", {}, label, choices, alert);
}
