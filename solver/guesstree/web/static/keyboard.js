// The on-screen keyboard, for any alphabet.

import { element } from "./dom.js";
import { marksOf, wins } from "./patterns.js";
import { lettersOf } from "./solver.js";
import { capitals } from "./text.js";
import { colourName, onBoards } from "./tiles.js";

const LAYOUTS = [
  ["qwertyuiop", "asdfghjkl", "zxcvbnm"],
  ["йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"],
  ["ερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"],
  ["קראטוןםפ", "שדגכעיחלךף", "זסבהנמצתץ"],
  ["ضصثقفغعهخحج", "شسيبلاتنمكط", "ذءؤرىةوزظد"],
  ["ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ", "ㅁㄴㅇㄹㅎㅗㅓㅏㅣ", "ㅋㅌㅊㅍㅠㅜㅡ"],
];
const [SHORTEST_ROW, LONGEST_ROW] = [6, 10];
/** A key has room to show the colours of so many boards. */
const MOST_BOARDS_SHOWN = 8;
/** Colours from the least to the most telling. */
const RISING = "byg";

/** The `clues` give the keys their colours. `onPress` hears a letter, `Enter` or `Backspace`. */
export function keyboard(game, clues, onPress) {
  const key = (selector, name, attributes, ...face) =>
    element(
      selector,
      {
        ...attributes,
        "data-key": name,
        onclick: () => onPress(name),
        // A click leaves the focus alone, so that the real Enter key still plays the word.
        onmousedown: (event) => event.preventDefault(),
      },
      face,
    );
  const known = Array.from({ length: game.boards }, (_, at) => knownOn(at, clues, game));
  const letterKey = (letter) => {
    const [counted] = lettersOf(letter, game.reading);
    const face = capitals(letter, game);
    const { colour, said, strip } = looksOf(known.map((own) => own && (own.get(counted) ?? "")));
    const attributes = { "aria-label": said ? `${face} ${said}` : null, "data-colour": colour };
    return key("button.key", letter, attributes, face, strip);
  };
  const rows = layOut(game.alphabet).map((row) => row.map(letterKey));
  rows.at(-1).unshift(key("button.key.wide", "Enter", {}, "Enter"));
  rows.at(-1).push(key("button.key.wide", "Backspace", { "aria-label": "Backspace" }, "⌫"));
  const usual = Math.min(LONGEST_ROW, Math.max(SHORTEST_ROW, game.alphabet.length));
  const keys = Math.max(usual, ...rows.map((row) => row.length));
  return element(
    "div.keyboard",
    { role: "group", "aria-label": "Keyboard", "--keys": keys },
    rows.map((row) => element("div", {}, row)),
  );
}

/** The best colour that each letter has shown on a board, or null if one of several is solved. */
function knownOn(board, clues, game) {
  const own = clues.map((clue) => onBoards(clue)[board]).filter(Boolean);
  if (game.boards > 1 && own.some(({ pattern }) => wins(pattern, game))) return null;
  const tiles = own
    .flatMap(({ guess, pattern }) => {
      const marks = marksOf(pattern, game);
      return lettersOf(guess, game.reading).map((letter, place) => [letter, marks[place]?.letter]);
    })
    .filter(([, colour]) => [...RISING].includes(colour));
  return new Map(tiles.sort(([, a], [, b]) => RISING.indexOf(a) - RISING.indexOf(b)));
}

/** A key has one `colour` where the unsolved boards agree on grey, and else a `strip` of theirs. */
function looksOf(colours) {
  const best = [...RISING].findLast((colour) => colours.includes(colour));
  if (!best) return {};
  if (colours.length === 1 || best === "b" || colours.length > MOST_BOARDS_SHOWN) {
    return { colour: best, said: colourName(best) };
  }
  const said = colours.map((colour, at) => colour && `${colourName(colour)} on board ${at + 1}`);
  const cells = colours.map((colour) => element("span", { "data-colour": colour }));
  const columns = Math.max(2, Math.ceil(colours.length / 2));
  const strip = element("span.strip", { "--columns": columns }, cells);
  return { said: said.filter(Boolean).join(", "), strip };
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
