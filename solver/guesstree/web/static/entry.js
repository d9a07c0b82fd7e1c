// The row that a word is typed into: a text field, drawn as tiles.

import { element, fill } from "./dom.js";
import { capitals, fold } from "./text.js";
import { direction } from "./tiles.js";

export class Entry {
  #game;
  #tiles = element("span.row", { "aria-hidden": true });
  /** Whether an input method is at work, and whether its word has already been taken. */
  #composing = false;
  #taken = false;
  /** The letters of a word that is to be typed again. They show faintly until the first key. */
  #former = [];
  #hints = [];

  /** `onType` hears of each change to the letters, and `onEnter` of the Enter key. */
  constructor({ label, onType = () => {}, onEnter }) {
    Object.assign(this, { onType, onEnter });
    this.input = element("input", {
      "aria-label": label,
      autocomplete: "off",
      autocapitalize: "none",
      autocorrect: "off",
      spellcheck: false,
      oninput: () => this.#typed(),
      oncompositionstart: () => ([this.#composing, this.#taken] = [true, false]),
      oncompositionend: () => this.#composed(),
      onkeydown: (event) => this.#keyed(event),
      onclick: () => this.input.setSelectionRange(this.input.value.length, this.input.value.length),
    });
    this.node = element("div.row.entry", {}, this.#tiles, this.input);
    document.addEventListener("keydown", (event) => this.#catchStrayKey(event));
  }

  set game(game) {
    const same = game.length === this.#game?.length && game.alphabet === this.#game.alphabet;
    this.#game = game;
    this.#tiles.dir = direction(game);
    if (!same) this.word = "";
  }

  /** A text for each tile, which it shows while it is empty. */
  set hints(hints) {
    this.#hints = hints ?? [];
    this.#draw();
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
    [this.#taken, this.#former] = [this.#composing, []];
    this.input.value = word;
    this.#draw();
  }

  /** Start on a word that is there already. A letter begins it anew, and Backspace shortens it. */
  retype(word) {
    [this.#composing, this.#taken] = [false, false]; // whatever an input method left undone
    this.word = "";
    this.#former = fold(word, this.#game);
    this.#draw();
    this.input.focus();
  }

  /** A key of the on-screen keyboard: a letter, `Enter` or `Backspace`. */
  press(key) {
    if (key === "Enter") return this.onEnter();
    const shortened = (this.word ? this.letters : this.#former).slice(0, -1).join("");
    this.word = key === "Backspace" ? shortened : this.word + key;
    [this.#composing, this.#taken] = [false, false];
    this.#typed();
  }

  /** Take the focus, unless that would raise a touch screen's keyboard unasked. */
  invite() {
    if (matchMedia("(hover: hover)").matches) this.input.focus({ preventScroll: true });
  }

  /** A composition whose field was hidden never says that it has ended, but a plain key does. */
  #keyed(event) {
    const { key, isComposing } = event;
    if (isComposing || key === "Process" || key === "Unidentified") return;
    [this.#composing, this.#taken] = [false, false];
    if (event.defaultPrevented) return;
    if (key === "Enter" || (key === "Backspace" && this.#former.length)) {
      event.preventDefault();
      this.press(key);
    }
  }

  #composed() {
    this.#typed();
    [this.#composing, this.#taken] = [false, false];
    this.#typed();
  }

  #typed() {
    if (this.#taken) return (this.word = ""); // or it would count a second time
    if (this.input.value) this.#former = [];
    // Phones compose a whole word at a time, so a plain one counts even before they finish.
    const plain = this.#game.reading.tiles === "characters" && /\p{L}$/u.test(this.input.value);
    if (this.#composing && !(plain && this.full)) return this.#draw();
    const tidy = fold(this.input.value, this.#game).join("").length === this.word.length;
    if (!this.#composing && !(tidy && this.word.length >= this.input.value.length)) {
      this.input.value = this.word;
    }
    this.#draw();
    this.onType();
  }

  #draw() {
    const letters = [...this.letters, ...this.#former].map((each) => capitals(each, this.#game));
    const caret = Math.min(this.letters.length, this.#game.length - 1);
    this.#tiles.classList.toggle("former", this.#former.length > 0);
    const tile = (_, place) => {
      const hint = this.#hints[place] && capitals(this.#hints[place], this.#game);
      const selector = place === caret ? "span.tile.caret" : "span.tile";
      return element(selector, { "data-hint": hint }, letters[place]);
    };
    fill(this.#tiles, Array.from({ length: this.#game.length }, tile));
  }

  /** Typing goes to this row from anywhere on the page that has no use for the key. */
  #catchStrayKey(event) {
    if (!this.node.offsetParent || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    if (event.target.matches("input:not([type=checkbox]), select, textarea")) return;
    const isForRow = event.key === "Enter" && !event.target.closest("button, a, summary");
    if (!isForRow && !/^(\S|Backspace|Dead|Process)$/u.test(event.key)) return;
    if (!isForRow) this.input.focus();
    if (isForRow || event.key === "Backspace") this.#keyed(event);
  }
}
