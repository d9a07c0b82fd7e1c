// The on-screen keyboard, for any alphabet.

import { element } from "./dom.js";
import { capitals } from "./text.js";
import { COLOURS } from "./tiles.js";

const LAYOUTS = [
  ["qwertyuiop", "asdfghjkl", "zxcvbnm"],
  ["йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"],
];
const LONGEST_ROW = 10;

/** `known` gives letters their colours. `onPress` hears a letter, `Enter` or `Backspace`. */
export function keyboard(game, known, onPress) {
  const key = (selector, name, face, label, colour) =>
    element(
      selector,
      {
        "aria-label": label,
        "data-key": name,
        "data-colour": colour,
        onclick: () => onPress(name),
        // A click leaves the focus alone, so that the real Enter key still plays the word.
        onmousedown: (event) => event.preventDefault(),
      },
      face,
    );
  const letterKey = (letter) => {
    const [face, colour] = [capitals(letter, game), known[letter]];
    return key("button.key", letter, face, colour && `${face} ${COLOURS[colour]}`, colour);
  };
  const rows = layOut(game.alphabet).map((row) => row.map(letterKey));
  rows.at(-1).unshift(key("button.key.wide", "Enter", "Enter"));
  rows.at(-1).push(key("button.key.wide", "Backspace", "⌫", "Backspace"));
  const keys = Math.max(LONGEST_ROW, ...rows.map((row) => row.length));
  return element(
    "div.keyboard",
    { role: "group", "aria-label": "Keyboard", "--keys": keys },
    rows.map((row) => element("div", {}, row)),
  );
}

/** The familiar layout that has most of the alphabet, under rows for the letters that it lacks. */
function layOut(alphabet) {
  const lacking = (layout) => alphabet.filter((letter) => !layout.join("").includes(letter));
  const layout = LAYOUTS.find((each) => lacking(each).length <= alphabet.length / 2) ?? [];
  const others = lacking(layout).sort((a, b) => /\d/.test(b) - /\d/.test(a));
  const rows = Array.from({ length: Math.ceil(others.length / LONGEST_ROW) }, (_, row) =>
    others.slice(row * LONGEST_ROW, (row + 1) * LONGEST_ROW),
  );
  return [...rows, ...(layout.length ? layout.map((row) => [...row]) : [[]])];
}
