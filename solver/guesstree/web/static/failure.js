// A failure in a player's words: colours as tiles, and no advice that needs a command line.

import { element, fill } from "./dom.js";
import { sentence } from "./text.js";
import { parseClue, tileRow } from "./tiles.js";

/**
 * The solver understood the request and said no, so asking again would not help. It has the fields
 * of the solver's reply: `kind`, `clue`, `board` and `option`. A view may add its own `wayOut`.
 */
export class Refusal extends Error {
  constructor(message, facts = {}) {
    Object.assign(super(message), facts);
  }
}

const FOR_THE_TERMINAL = /--|`|slate:bygbb|command line/;

/** `retry` is offered unless it is a refusal. */
export function showFailure(alert, failure, game, retry) {
  const again = element("button.link", { onclick: retry }, "Try again");
  const told = element(
    "p.failure",
    { tabindex: -1 },
    inWords(failure.message, game),
    failure.wayOut && ` ${failure.wayOut}`,
    !(failure instanceof Refusal) && [" ", again],
  );
  fill(alert, told);
  // Someone who is tapping in a correction keeps their place.
  if (!document.activeElement.matches("button.tile")) told.focus({ preventScroll: true });
  told.scrollIntoView({ block: "nearest" });
}

export function inWords(message, game) {
  const [cause, ...rest] = sentence(message).split(/(?<=\.) /);
  const kept = [cause, ...rest.filter((each) => !FOR_THE_TERMINAL.test(each))].join(" ");
  const tiles = (text) => {
    const clue = text.includes(":") ? text : `${"\u00a0".repeat(text.length)}:${text}`;
    return tileRow(parseClue(clue), game, "tiny");
  };
  return game ? kept.split(clueIn(game)).map((part, at) => (at % 2 ? tiles(part) : part)) : kept;
}

/** What a clue looks like in a message. Marks may also stand without their word, but no counts. */
function clueIn({ rule }) {
  const sign = rule.by_tile ? `[${rule.marks.map(({ letter }) => letter).join("")}]` : "\\d";
  const alone = rule.by_tile ? `|${sign}{4,}` : "";
  return new RegExp(`(?<=^|[\\s'])([^\\s:']*'?[^\\s:']+:${sign}{2,}${alone})(?=$|[\\s,.;:'])`);
}
