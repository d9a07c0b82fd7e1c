// guesstree's lookup and ranking, with no dependencies. It runs in a page, a worker or Node.
//
//   const solver = new Solver(game);            // a file of data/ that `guesstree site` wrote
//   solver.advise(["trace:bybbb"], [tree]);     // { guess: "sound", source: "tree", ... }
//
// A clue is `word:pattern`, with g for green, y for yellow and b for grey.

/** The bits that a word earns because it could win. */
const BONUS = 0.15;
const FINAL_FORMS = { ς: "σ", ם: "מ", ן: "נ", ץ: "צ", ף: "פ", ך: "כ" };
const ACCENT = "[\\u0300-\\u036f\\u0591-\\u05bd\\u05bf\\u05c1\\u05c2\\u05c4-\\u05c7\\u064b-\\u065f\\u0670]";
const JAMO = [
  [0x1100, "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"],
  [0x1161, "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"],
  [0x11a8, "ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"],
];

/** Each tile of a word, as it is spelled. `reading` is that of its game. */
export function cut(word, { tiles, ignore_accents, own_letters = [] } = {}) {
  if (tiles === "jamo") word = word.replace(/[가-힣]/g, jamoOf);
  if (tiles !== "clusters" && !ignore_accents && !own_letters.length) return [...word];
  const own = own_letters.toSorted((a, b) => b.length - a.length);
  const one = new RegExp(`^.${ignore_accents ? `${ACCENT}*` : ""}`, "su");
  const first = (text) =>
    own.find((letter) => text.startsWith(letter)) ??
    (tiles === "clusters" ? clusterAt(text) : text.match(one)[0]);
  const pieces = [];
  for (let rest = word; rest; rest = rest.slice(pieces.at(-1).length)) pieces.push(first(rest));
  return pieces;
}

/** The letter that each tile counts as. */
export function lettersOf(word, reading = {}) {
  return cut(word, reading).map((tile) => {
    if (reading.own_letters?.includes(tile)) return tile;
    const bare = reading.ignore_accents
      ? tile.normalize("NFD").replace(new RegExp(ACCENT, "g"), "").normalize("NFC")
      : tile;
    return FINAL_FORMS[bare] ?? bare;
  });
}

/** The pattern of a guess. Both words may be strings, or arrays of letters. */
export function score(guess, answer) {
  const unclaimed = [...answer].filter((letter, place) => letter !== guess[place]);
  const colour = (letter, place) => {
    if (letter === answer[place]) return "g";
    const at = unclaimed.indexOf(letter);
    return at >= 0 && unclaimed.splice(at, 1) ? "y" : "b";
  };
  return [...guess].map(colour).join("");
}

export class Solver {
  #lists = [];
  #last;

  /** `mode` is normal, hard or strict. `used` are past answers, which keep a tenth of their weight. */
  constructor(game, { mode = game.mode, used = [] } = {}) {
    Object.assign(this, { game, mode });
    this.used = new Set(used.map((word) => this.#letters(word).join(" ")));
  }

  /**
   * The move: from the first of `trees` that the game is still on, or else the `fixed` word, or else
   * as `guesstree next --strategy entropy` has it. Null if no word fits.
   */
  advise(clues, trees = [], fixed = null) {
    const position = this.#position(clues);
    if (!position) return null;
    const { list, candidates, turns } = position;
    const weight = candidates.reduce((sum, word) => sum + word.weight, 0);
    const few = candidates.length <= 20;
    const facts = {
      remaining: candidates.length,
      chances: few ? Object.fromEntries(candidates.map((c) => [c.word, c.weight / weight])) : null,
      widened: list !== this.#list(0),
    };
    for (const tree of facts.widened ? [] : trees) {
      const moves = this.#follow(tree.moves, position.clues);
      const isLikeliest = ({ word, weight }) => word === moves.guess && weight === candidates[0].weight;
      if (moves && (turns !== 1 || candidates.some(isLikeliest))) {
        const outlook = this.#replay(moves, candidates, turns, weight);
        return { guess: moves.guess, source: "tree", strategy: tree.strategy, ...facts, ...outlook };
      }
    }
    if (fixed) return { guess: fixed, source: "live", strategy: null, ...facts };
    const sure = candidates.length <= turns ? 1 : null;
    const win_chance = turns < 1 ? 0 : turns === 1 ? candidates[0].weight / weight : sure;
    const guess = this.#ranked(position)[0].word;
    return { guess, source: "live", strategy: "entropy", ...facts, win_chance };
  }

  /** The splits of the `top` guesses, best first. */
  rank(clues, top = 10) {
    const position = this.#position(clues);
    const best = position ? this.#ranked(position).slice(0, top) : [];
    return best.map(({ word }) => this.split(word, clues));
  }

  /** How one guess splits the words left. */
  split(word, clues) {
    const { candidates } = this.#position(clues);
    const [letters, groups] = [this.#letters(word), new Map()];
    let weight = 0;
    for (const candidate of candidates) {
      const pattern = score(letters, candidate.letters);
      const [size, mass] = groups.get(pattern) ?? [0, 0];
      groups.set(pattern, [size + 1, mass + candidate.weight]);
      weight += candidate.weight;
    }
    const mean = (of) => [...groups.values()].reduce((sum, g) => sum + (g[1] / weight) * of(...g), 0);
    const sizes = [...groups.values()].map(([size]) => size).sort((a, b) => b - a);
    return {
      word,
      bits: mean((_, mass) => Math.log2(weight / mass)),
      groups: sizes.length,
      largest: sizes[0],
      words_left: mean((size) => size),
      possible: groups.has("g".repeat(letters.length)),
      sizes,
    };
  }

  /** Where no word fits: the clues without which one would, those nearest to fitting first. */
  suspects(texts) {
    const [clues, apart] = [texts.map((text) => this.#clue(text)), new Map()];
    for (const { letters } of this.#list(this.game.lists.length - 1)) {
      const wrong = ({ letters: played, pattern }) =>
        [...score(played, letters)].filter((colour, place) => colour !== pattern[place]).length;
      const misfits = texts.map((text, at) => [text, wrong(clues[at])]).filter(([, tiles]) => tiles);
      if (misfits.length !== 1) continue;
      const [[text, tiles]] = misfits;
      apart.set(text, Math.min(tiles, apart.get(text) ?? tiles));
    }
    return [...apart.keys()].sort((a, b) => apart.get(a) - apart.get(b));
  }

  /** Whether any of the game's lists has the word. */
  lists(word) {
    const key = this.#letters(word).join(" ");
    return this.game.lists.some((_, at) => this.#list(at).some((each) => each.key === key));
  }

  /** Whether the mode allows the word after these clues. */
  allows(word, clues) {
    return clues.every((text) => this.#rule(this.#clue(text))(this.#letters(word)));
  }

  #letters(word) {
    return lettersOf(word, this.game.reading);
  }

  #clue(text) {
    const [word, pattern] = text.toLowerCase().split(":");
    return { letters: this.#letters(word), pattern };
  }

  /** The game's list, or a wider one: every guess, the likeliest and commonest first. */
  #list(at) {
    return (this.#lists[at] ??= this.#unpack(this.game.lists[at], at === 0));
  }

  #unpack({ words, weights, reserve }, discounted) {
    const list = words.split(" ").map((word, place) => {
      const letters = this.#letters(word);
      const key = letters.join(" ");
      const kept = discounted && this.used.size && !this.used.has(key) ? 10 : 1;
      return { word, letters, key, weight: weights[place] * kept, held: reserve[place] === "1" };
    });
    return discounted && this.used.size ? list.sort((a, b) => b.weight - a.weight) : list;
  }

  /** The last one is kept, since a move, its rivals and their splits all ask for it. */
  #position(texts) {
    if (this.#last?.asked === `${texts}`) return this.#last.position;
    const clues = texts.map((text) => this.#clue(text));
    const fits = ({ letters, weight }) =>
      weight && clues.every((clue) => mayFit(clue, letters) && score(clue.letters, letters) === clue.pattern);
    let position = null;
    for (let at = 0; at < this.game.lists.length && !position; at++) {
      const [list, turns] = [this.#list(at), this.game.max_guesses - clues.length];
      const candidates = list.filter(fits);
      if (candidates.length) position = { list, clues, candidates, turns };
    }
    this.#last = { asked: `${texts}`, position };
    return position;
  }

  /** On the last turn the likeliest word, with two left a possible one, and else the most bits. */
  #ranked(position) {
    if (position.ranked) return position.ranked;
    const { list, clues, candidates, turns } = position;
    const [possible, rules] = [new Set(candidates), clues.map((clue) => this.#rule(clue))];
    const playable = list.filter(
      (each) =>
        (!each.held || (candidates[0].held && possible.has(each))) &&
        rules.every((allows) => allows(each.letters)),
    );
    const bits = turns !== 1 && candidates.length > 2 && bitsAgainst(candidates);
    const merit = (each) => {
      const wins = possible.has(each);
      if (!bits) return wins * (turns === 1 ? each.weight : 1);
      return Math.round((bits(each.letters) + BONUS * wins) * 1e9) + wins / 2;
    };
    const scored = playable.map((each) => ({ word: each.word, merit: merit(each) }));
    return (position.ranked = scored.sort((a, b) => b.merit - a.merit));
  }

  /** What a clue asks of later guesses in this mode. */
  #rule({ letters, pattern }) {
    if (this.mode === "strict") return (guess) => score(letters, guess) === pattern;
    if (this.mode !== "hard") return () => true;
    const shown = letters.filter((_, place) => pattern[place] !== "b");
    const times = (letter, among) => among.filter((other) => other === letter).length;
    return (guess) =>
      letters.every((letter, place) => pattern[place] !== "g" || guess[place] === letter) &&
      shown.every((letter) => times(letter, guess) >= times(letter, shown));
  }

  #follow(moves, clues) {
    for (const { letters, pattern } of clues) {
      if (moves && `${this.#letters(moves.guess)}` !== `${letters}`) return null;
      moves = moves?.then?.[pattern];
    }
    return moves;
  }

  #replay(start, candidates, turns, weight) {
    let [guesses, won] = [0, 0];
    for (const candidate of candidates) {
      let taken = 1;
      for (let moves = start; moves.guess !== candidate.word; taken++) {
        moves = moves.then[score(this.#letters(moves.guess), candidate.letters)];
      }
      guesses += taken * candidate.weight;
      won += (taken <= turns) * candidate.weight;
    }
    return { expected: guesses / weight, win_chance: won / weight };
  }
}

/** A quick test that most words fail: it has the greens, and every letter that showed a colour. */
function mayFit({ letters, pattern }, word) {
  return letters.every(
    (letter, place) =>
      (pattern[place] === "g") === (word[place] === letter) &&
      (pattern[place] !== "y" || word.includes(letter)),
  );
}

/**
 * A function from a guess's letters to its bits.
 *
 * What one letter adds to a pattern depends only on its places in the guess and in the answer. So
 * a guess's patterns are the sum of a few shared rows, which are added 32 bits at a time.
 */
function bitsAgainst(candidates) {
  const [count, length] = [candidates.length, candidates[0].letters.length];
  const weights = Float64Array.from(candidates, (each) => each.weight);
  const weight = weights.reduce((sum, each) => sum + each);
  const Row = 3 ** length <= 256 ? Uint8Array : Uint16Array;
  const newRow = () => new Row(4 * Math.ceil(count / 4));
  const inAnswers = remembering((letter) =>
    Uint16Array.from(candidates, (each) => placesOf(letter, each.letters)),
  );
  const rows = remembering((letter) =>
    remembering((played) => {
      const [row, places, worth] = [newRow(), inAnswers(letter), []];
      for (let at = 0; at < count; at++) row[at] = worth[places[at]] ??= tilesOf(played, places[at], length);
      return new Uint32Array(row.buffer);
    }),
  );
  const [shown, masses] = [newRow(), new Float64Array(3 ** length)];
  const sums = new Uint32Array(shown.buffer);
  const slots = count < masses.length ? shown.subarray(0, count) : Row.from(masses.keys());
  return (letters) => {
    sums.fill(0);
    for (const letter of new Set(letters)) {
      const row = rows(letter)(placesOf(letter, letters));
      for (let at = 0; at < sums.length; at++) sums[at] += row[at];
    }
    for (let at = 0; at < count; at++) masses[shown[at]] += weights[at];
    let sum = 0;
    for (let at = 0; at < slots.length; at++) {
      const mass = masses[slots[at]];
      if (mass) sum += mass * Math.log2(mass);
      masses[slots[at]] = 0;
    }
    return Math.max(0, Math.log2(weight) - sum / weight);
  };
}

/** As bits. */
const placesOf = (letter, word) =>
  word.reduce((places, other, place) => places | ((other === letter) << place), 0);

/** What one letter adds to a pattern in base 3, from its places in the guess and in the answer. */
function tilesOf(played, hidden, length) {
  let [pattern, unclaimed] = [0, hidden & ~played];
  for (let place = 0; place < length; place++) {
    pattern *= 3;
    if (!((played >> place) & 1)) continue;
    if ((hidden >> place) & 1) pattern += 2;
    else if (unclaimed) [pattern, unclaimed] = [pattern + 1, unclaimed & (unclaimed - 1)];
  }
  return pattern;
}

function remembering(make) {
  const made = new Map();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
}

function jamoOf(syllable) {
  const jamo = (part, at) => JAMO[at][1][part.charCodeAt(0) - JAMO[at][0]];
  return [...syllable.normalize("NFD")].map(jamo).join("");
}

let segmenter;
const clusterAt = (text) => (segmenter ??= new Intl.Segmenter()).segment(text).containing(0).segment;
