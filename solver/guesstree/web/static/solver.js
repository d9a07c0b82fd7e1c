// guesstree's lookup and ranking, with no dependencies. It runs in a page, a worker or Node.
//
//   const solver = new Solver(game);            // a file of data/ that `guesstree site` wrote
//   solver.advise(["trace:bybbb"], [tree]);     // { guess: "sound", source: "tree", ... }
//
// A clue is `word:pattern`, with g for green, y for yellow and b for grey.

/** The bits that a word earns because it could win. */
const BONUS = 0.15;
/** The guesses that a ranking keeps, and the share of the weight that its first pass may skip. */
const [FEW, LEFT_OUT] = [10, 0.02];
const TIMES_LOG = Float64Array.from(
  { length: 1 << 14 },
  (_, mass) => mass && mass * Math.log2(mass),
);
const FINAL_FORMS = { ς: "σ", ם: "מ", ן: "נ", ץ: "צ", ף: "פ", ך: "כ" };
const ACCENT =
  "[\\u0300-\\u036f\\u0591-\\u05bd\\u05bf\\u05c1\\u05c2\\u05c4-\\u05c7\\u064b-\\u065f\\u0670]";
/** A Cyrillic letter such as й is a letter of its own. Only ё, ѐ and ѝ have an accent. */
const CYRILLIC_LETTER = /(?![ёѐѝ])[\u0400-\u04ff]/;
/** The jamo that Korean puzzles split further, each followed by its parts. */
const COMPOUND_JAMO = new Map(
  `ㄲㄱㄱ ㄸㄷㄷ ㅃㅂㅂ ㅆㅅㅅ ㅉㅈㅈ
  ㅐㅏㅣ ㅒㅑㅣ ㅔㅓㅣ ㅖㅕㅣ ㅘㅗㅏ ㅙㅗㅏㅣ ㅚㅗㅣ ㅝㅜㅓ ㅞㅜㅓㅣ ㅟㅜㅣ ㅢㅡㅣ
  ㄳㄱㅅ ㄵㄴㅈ ㄶㄴㅎ ㄺㄹㄱ ㄻㄹㅁ ㄼㄹㅂ ㄽㄹㅅ ㄾㄹㅌ ㄿㄹㅍ ㅀㄹㅎ ㅄㅂㅅ`
    .split(/\s+/)
    .map((jamo) => [jamo[0], jamo.slice(1)]),
);
const JAMO = [
  [0x1100, "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"],
  [0x1161, "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"],
  [0x11a8, "ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"],
];

/** Each tile of a word, as it is spelled. `reading` is that of its game. */
export function cut(word, { tiles, ignore_accents, own_letters = [], count_as = {} } = {}) {
  for (const [sign, letters] of Object.entries(count_as)) {
    if ([...letters].length > 1) word = word.split(sign).join(letters);
  }
  if (tiles?.endsWith("jamo")) word = word.replace(/[가-힣]/g, jamoOf);
  if (tiles === "basic-jamo") word = word.replace(/./gu, (jamo) => COMPOUND_JAMO.get(jamo) ?? jamo);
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
  const counted = new Map(Object.entries(reading.count_as ?? {}));
  return cut(word, reading).map((spelled) => {
    const tile = counted.size ? spelled.replace(/./gu, (c) => counted.get(c) ?? c) : spelled;
    if (reading.own_letters?.includes(tile)) return tile;
    const bare = reading.ignore_accents ? withoutAccents(tile) : tile;
    return FINAL_FORMS[bare] ?? bare;
  });
}

function withoutAccents(tile) {
  const parts = [...tile].map((sign) =>
    CYRILLIC_LETTER.test(sign) ? sign : sign.normalize("NFD"),
  );
  return parts.join("").replace(new RegExp(ACCENT, "g"), "").normalize("NFC");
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
    const likely = likelyAmong(candidates, list);
    const chances = (words) =>
      words.length > 20 ? null : Object.fromEntries(words.map((c) => [c.word, c.weight / weight]));
    const facts = {
      remaining: candidates.length,
      chances: chances(candidates),
      obscure: candidates.length - likely.length,
      likely: chances(likely),
      widened: list !== this.#list(0),
    };
    for (const tree of facts.widened ? [] : trees) {
      const moves = this.#follow(tree.moves, position.clues);
      const isLikeliest = ({ word, weight }) =>
        word === moves.guess && weight === candidates[0].weight;
      if (moves && (turns !== 1 || candidates.some(isLikeliest))) {
        const outlook = this.#replay(moves, candidates, turns, weight);
        return {
          guess: moves.guess,
          source: "tree",
          strategy: tree.strategy,
          ...facts,
          ...outlook,
        };
      }
    }
    if (fixed) return { guess: fixed, source: "live", strategy: null, ...facts };
    const sure = candidates.length <= turns ? 1 : null;
    const win_chance = turns < 1 ? 0 : turns === 1 ? candidates[0].weight / weight : sure;
    const guess = this.#ranked(position, 1)[0].word;
    return { guess, source: "live", strategy: "entropy", ...facts, win_chance };
  }

  /** Whether every guess so far was the tree's own, and it has a move for the colours they got. */
  isOnTree(clues, tree) {
    const read = clues.map((text) => this.#clue(text));
    return Boolean(this.#follow(tree.moves, read));
  }

  /** The splits of the `top` guesses, best first. */
  rank(clues, top = FEW) {
    const position = this.#position(clues);
    const best = position ? this.#ranked(position, top).slice(0, top) : [];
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
    const mean = (of) =>
      [...groups.values()].reduce((sum, g) => sum + (g[1] / weight) * of(...g), 0);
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
      const misfits = texts
        .map((text, at) => [text, wrong(clues[at])])
        .filter(([, tiles]) => tiles);
      if (misfits.length !== 1) continue;
      const [[text, tiles]] = misfits;
      apart.set(text, Math.min(tiles, apart.get(text) ?? tiles));
    }
    return [...apart.keys()].sort((a, b) => apart.get(a) - apart.get(b));
  }

  /** The chance of each `likely` word that fits, and the `obscure` words. Null if none fits. */
  left(clues) {
    const position = this.#position(clues);
    if (!position) return null;
    const likely = new Set(likelyAmong(position.candidates, position.list));
    const weight = position.candidates.reduce((sum, each) => sum + each.weight, 0);
    return {
      likely: Object.fromEntries([...likely].map((each) => [each.word, each.weight / weight])),
      obscure: position.candidates.filter((each) => !likely.has(each)).map((each) => each.word),
    };
  }

  /** Whether any of the game's lists has the word. */
  lists(word) {
    return this.spelled(word) !== null;
  }

  /** The word as the game's lists spell it, or null if none has it. */
  spelled(word) {
    const key = this.#letters(word).join(" ");
    for (const at of this.game.lists.keys()) {
      const listed = this.#list(at).find((each) => each.key === key);
      if (listed) return listed.word;
    }
    return null;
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
    const numbers = new Map();
    const list = words.split(" ").map((word, place) => {
      const letters = this.#letters(word);
      const key = letters.join(" ");
      const kept = discounted && this.used.size && !this.used.has(key) ? 10 : 1;
      const [weight, held] = [weights[place] * kept, reserve[place] === "1"];
      return { word, letters, key, weight, held, pieces: piecesOf(letters, numbers) };
    });
    return discounted && this.used.size ? list.sort((a, b) => b.weight - a.weight) : list;
  }

  /** The last one is kept, since a move, its rivals and their splits all ask for it. */
  #position(texts) {
    if (this.#last?.asked === `${texts}`) return this.#last.position;
    const clues = texts.map((text) => this.#clue(text));
    const tests = clues.map(testOf);
    const fits = ({ letters, weight }) => weight && tests.every((test) => test(letters));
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
  #ranked(position, top) {
    if (position.ranked?.length >= top) return position.ranked;
    const { list, clues, candidates, turns } = position;
    const [possible, rules] = [new Set(candidates), clues.map((clue) => this.#rule(clue))];
    let playable = list.filter(
      (each) =>
        (!each.held || (candidates[0].held && possible.has(each))) &&
        rules.every((allows) => allows(each.letters)),
    );
    let merit = (each) => possible.has(each) * (turns === 1 ? each.weight : 1);
    if (turns !== 1 && candidates.length > 2) {
      const bonus = (each) => BONUS * possible.has(each);
      const bits = bitsAgainst(candidates);
      playable = contenders(playable, candidates, bonus, Math.max(top, FEW));
      merit = (each) => Math.round((bits(each) + bonus(each)) * 1e9) + possible.has(each) / 2;
    }
    const scored = playable.map((each) => ({ word: each.word, merit: merit(each) }));
    return (position.ranked = scored
      .sort((a, b) => b.merit - a.merit)
      .slice(0, Math.max(top, FEW)));
  }

  /** What a clue asks of later guesses in this mode. */
  #rule({ letters, pattern }) {
    if (this.mode === "strict") return testOf({ letters, pattern });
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
      guesses += Math.max(0, Math.min(taken, turns)) * candidate.weight;
      won += (taken <= turns) * candidate.weight;
    }
    return { expected: guesses / weight, win_chance: won / weight };
  }
}

/** The candidates that are not obscure, unless nothing else is left. */
function likelyAmong(candidates, list) {
  if (!list.some((each) => each.held)) return candidates;
  const likely = candidates.filter((each) => !each.held && each.weight * 50 >= list[0].weight);
  return likely.length ? likely : candidates;
}

/** Whether a word fits a clue. Unless the guess repeats a letter, no word need be scored. */
function testOf({ letters, pattern }) {
  const repeats = new Set(letters).size < letters.length;
  const agrees = (word, place) =>
    word[place] === letters[place]
      ? pattern[place] === "g"
      : pattern[place] === (word.includes(letters[place]) ? "y" : "b") ||
        (repeats && pattern[place] === "b");
  return (word) => {
    for (let place = 0; place < letters.length; place++) if (!agrees(word, place)) return false;
    return !repeats || score(letters, word) === pattern;
  };
}

/**
 * Those of the guesses that may be among the `top`, judged on the heavier candidates alone.
 *
 * With a share s of the weight left out, the true bits are at least 1 − s times those found, and
 * exceed that by no more than it takes to tell whether a word was left out, and then its pattern.
 */
function contenders(guesses, candidates, bonus, top) {
  const weight = candidates.reduce((sum, each) => sum + each.weight, 0);
  let [kept, share] = [candidates.length, 0];
  while (share + candidates[kept - 1].weight / weight < LEFT_OUT)
    share += candidates[--kept].weight / weight;
  if (!share || kept > candidates.length * 0.8 || guesses.length <= top) return guesses;
  const bits = bitsAgainst(candidates.slice(0, kept));
  const floors = Float64Array.from(guesses, (each) => (1 - share) * bits(each) + bonus(each));
  const margin =
    share * Math.log2(3 ** candidates[0].letters.length / share) -
    (1 - share) * Math.log2(1 - share);
  const least = floors.toSorted().at(-top) - margin - 1e-6;
  return guesses.filter((_, at) => floors[at] >= least);
}

/**
 * A function from a guess to its bits.
 *
 * What one letter adds to a pattern depends only on its places in the guess and in the answer. So
 * a guess's patterns are the sum of a few shared rows, which are added 32 bits at a time.
 */
function bitsAgainst(candidates) {
  const [count, length] = [candidates.length, candidates[0].letters.length];
  const weight = candidates.reduce((sum, each) => sum + each.weight, 0);
  const Weights = weight < 2 ** 31 ? Int32Array : Float64Array;
  const Row = 3 ** length <= 256 ? Uint8Array : Uint16Array;
  const [weights, masses] = [
    Weights.from(candidates, (each) => each.weight),
    new Weights(3 ** length),
  ];
  const newRow = () => new Row(4 * Math.ceil(count / 4));
  const [inAnswers, rows, shown] = [[], new Map(), newRow()];
  candidates.forEach(({ pieces }, at) => {
    for (const piece of pieces)
      (inAnswers[piece >> length] ??= new Uint16Array(count))[at] = piece & ((1 << length) - 1);
  });
  const worths = [];
  const rowOf = (piece) => {
    const [row, places, played] = [newRow(), inAnswers[piece >> length], piece % 2 ** length];
    const worth = (worths[played] ??= new Row(2 ** length).map((_, own) =>
      tilesOf(played, own, length),
    ));
    if (places) for (let at = 0; at < count; at++) row[at] = worth[places[at]];
    return new Int32Array(row.buffer);
  };
  const row = (piece) => rows.get(piece) ?? rows.set(piece, rowOf(piece)).get(piece);
  const sums = new Int32Array(shown.buffer);
  const slots = count < masses.length ? shown.subarray(0, count) : Row.from(masses.keys());
  return ({ pieces }) => {
    sums.set(row(pieces[0]));
    for (let at = 1; at < pieces.length; at += 2)
      add(sums, row(pieces[at]), row(pieces[at + 1] ?? 0));
    return Math.max(0, Math.log2(weight) - spread(shown, weights, masses, slots) / weight);
  };
}

function add(sums, one, other) {
  for (let at = 0; at < sums.length; at++) sums[at] = (sums[at] + one[at] + other[at]) | 0;
}

/** The sum of m log₂ m over the groups' weights m. It leaves `masses` as it found them, all zero. */
function spread(shown, weights, masses, slots) {
  for (let at = 0; at < weights.length; at++) masses[shown[at]] += weights[at];
  let sum = 0;
  for (let at = 0; at < slots.length; at++) {
    const mass = masses[slots[at]];
    if (mass) sum += mass < TIMES_LOG.length ? TIMES_LOG[mass] : mass * Math.log2(mass);
    masses[slots[at]] = 0;
  }
  return sum;
}

/** A number for each different letter of a word: the letter's own, and then its places as bits. */
function piecesOf(letters, numbers) {
  const pieces = [];
  letters.forEach((letter, place) => {
    if (!numbers.has(letter)) numbers.set(letter, numbers.size);
    const first = letters.indexOf(letter);
    pieces[first] = (pieces[first] ?? numbers.get(letter) << letters.length) | (1 << place);
  });
  return pieces.filter(Boolean);
}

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

function jamoOf(syllable) {
  const jamo = (part, at) => JAMO[at][1][part.charCodeAt(0) - JAMO[at][0]];
  return [...syllable.normalize("NFD")].map(jamo).join("");
}

let segmenter;
const clusterAt = (text) =>
  (segmenter ??= new Intl.Segmenter()).segment(text).containing(0).segment;
