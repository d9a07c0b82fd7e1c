// Letters and numbers as the page writes them. `fold` and `capitals` follow rules/words.py.

/** The letters typed, in lower case. With `dotless`, as in Turkish, I is the capital of ı. */
export function fold(text, { dotless }) {
  const dotted = text.normalize("NFC").replaceAll("İ", "i");
  const lower = (dotless ? dotted.replaceAll("I", "ı") : dotted).toLowerCase();
  return lower.normalize("NFC").match(/[\p{L}\p{M}]/gu) ?? [];
}

/** One capital for each letter, so that ß stays ß. */
export function capitals(word, { dotless }) {
  const capital = (letter) =>
    [...letter.toUpperCase()].length > 1 ? letter : letter.toUpperCase();
  return [...(dotless ? word.replaceAll("i", "İ") : word)].map(capital).join("");
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const number = (count) => count.toLocaleString("en");

export const counted = (count, noun, plural = `${noun}s`) =>
  `${number(count)} ${count === 1 ? noun : plural}`;

/** Never rounded up to a certainty. */
export const percent = (share) => `${Math.floor(share * 1000) / 10}%`;
