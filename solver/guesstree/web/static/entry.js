// The row that a word is typed into: a text field, drawn as tiles.

import { element, fill } from "./dom.js";
import { capitals, fold } from "./text.js";

export class Entry {
  #game;
  #tiles = element("span.row", { "aria-hidden": true });

  /** `onType` hears of each change to the letters, and `onEnter` of the Enter key. */
  constructor({ label, onType = () => {}, onEnter }) {
    Object.assign(this, { onType, onEnter });
    this.input = element("input", {
      "aria-label": label,
      autocomplete: "off",
      autocapitalize: "none",
      autocorrect: "off",
      spellcheck: false,
      oninput: (event) => this.#typed(event.isComposing),
      oncompositionend: () => this.#typed(false),
      onkeydown: (event) => event.key === "Enter" && !event.isComposing && onEnter(),
      onclick: () => this.#caretToEnd(),
    });
    this.node = element("div.row.entry", {}, this.#tiles, this.input);
    document.addEventListener("keydown", (event) => this.#catchStrayKey(event));
  }

  reset(game) {
    this.#game = game;
    this.word = "";
  }

  get letters() {
    return fold(this.input.value, this.#game).slice(0, this.#game.length);
  }

  get full() {
    return this.letters.length === this.#game.length;
  }

  get word() {
    return this.letters.join("");
  }

  set word(word) {
    this.input.value = word;
    this.#draw();
  }

  /** A key of the on-screen keyboard: a letter, `Enter` or `Backspace`. */
  press(key) {
    if (key === "Enter") return this.onEnter();
    this.input.value = key === "Backspace" ? this.letters.slice(0, -1).join("") : this.word + key;
    this.#typed(false);
  }

  /** Take the focus, unless that would raise a touch screen's keyboard unasked. */
  invite() {
    if (matchMedia("(hover: hover)").matches) this.input.focus({ preventScroll: true });
  }

  #typed(composing) {
    // Phones compose a whole word at a time, so a full word counts even before they finish.
    if (composing && !(this.full && this.#game.alphabet.includes(this.letters.at(-1)))) {
      return this.#draw();
    }
    this.word = this.word;
    this.onType();
  }

  #draw() {
    const letters = [...capitals(this.word, this.#game)];
    const caret = Math.min(letters.length, this.#game.length - 1);
    const tile = (_, place) =>
      element(place === caret ? "span.tile.caret" : "span.tile", {}, letters[place]);
    fill(this.#tiles, Array.from({ length: this.#game.length }, tile));
  }

  #caretToEnd() {
    this.input.setSelectionRange(this.input.value.length, this.input.value.length);
  }

  /** Typing goes to this row from anywhere on the page that has no use for the key. */
  #catchStrayKey(event) {
    if (!this.node.offsetParent || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    if (event.target.matches("input:not([type=checkbox]), select, textarea")) return;
    if (event.key === "Enter" && event.target === document.body) this.onEnter();
    else if (/^([\p{L}\d]|Backspace|Dead)$/u.test(event.key)) this.input.focus();
  }
}
