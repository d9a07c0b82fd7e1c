// Letters and numbers as the page writes them. `fold` and `capitals` follow rules/alphabet.py.

import { cut } from "./solver.js";

const APOSTROPHE = /['’‘ʼʻ]/;

/** The tiles typed, in lower case, without anything that the game has no use for. */
export function fold(text, { dotless, reading, alphabet }) {
  const dotted = text.normalize("NFC").replaceAll("İ", "i");
  const lower = (dotless ? dotted.replaceAll("I", "ı") : dotted).toLowerCase().normalize("NFC");
  const own = reading.own_letters;
  const asOwn = (sign) =>
    (APOSTROPHE.test(sign) && own.join("").match(APOSTROPHE)?.[0]) ||
    own.find((letter) => letter === sign.normalize("NFKC")) ||
    sign;
  const signs = [...alphabet, ...own, ...Object.keys(reading.count_as)].join("");
  const wanted = (sign) =>
    signs.includes(sign) || (/[\p{L}\p{M}]/u.test(sign) && /\p{L}/u.test(signs));
  return cut([...lower].map(asOwn).filter(wanted).join(""), reading);
}

/** One capital for each letter, so that ß stays ß. */
export function capitals(word, { dotless }) {
  const capital = (letter) =>
    [...letter.toUpperCase()].length > 1 ? letter : letter.toUpperCase();
  return [...(dotless ? word.replaceAll("i", "İ") : word)].map(capital).join("");
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** As a sentence would: `A, B or C`. */
export const listed = (items, joint) => `${items.slice(0, -1).join(", ")} ${joint} ${items.at(-1)}`;

export const number = (count) => count.toLocaleString("en");

export const counted = (count, noun, plural = `${noun}s`) =>
  `${number(count)} ${count === 1 ? noun : plural}`;

/** Never rounded to a certainty that it is not. */
export function percent(share) {
  if (share > 0 && share < 0.001) return "under 0.1%";
  return `${Math.min(Math.round(share * 1000), share < 1 ? 999 : 1000) / 10}%`;
}

/** The date of a time, as the player's own calendar has it. */
export function dateOf(time) {
  const date = new Date(time);
  return new Date(time - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

const inWords = (date, parts) =>
  new Date(date).toLocaleDateString("en-GB", { timeZone: "UTC", year: "numeric", ...parts });

/** A date such as `2026-03-09`, and a month such as `2026-03`, in words. */
export const dayOf = (date) => inWords(date, { day: "numeric", month: "short" });
export const monthOf = (month) => inWords(month, { month: "short" });
