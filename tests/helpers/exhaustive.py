"""A plain exhaustive search, and small games to hold the real one to it.

It tries every legal guess in every position, and shares no code with the kernels.
"""

import math
import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import permutations, product

from guesstree.rules.feedback import COUNTS
from guesstree.rules.game import new_game
from guesstree.rules.modes import Mode
from guesstree.rules.words import WordList
from plain_feedback import counts, peaks


@cache
def colours(guess, answer):
    spare = Counter(a for g, a in zip(guess, answer, strict=True) if g != a)
    shown = ""
    for g, a in zip(guess, answer, strict=True):
        shown += "g" if g == a else "y" if spare[g] > 0 else "b"
        spare[g] -= g != a
    return shown


SCORERS = {"colours": colours, "counts": cache(counts), "peaks": cache(peaks)}


@cache
def allowed(word, guess, shown, mode, score=colours):
    if mode == "strict":
        return score(guess, word) == shown
    greens_stay = all(w == g for w, g, s in zip(word, guess, shown, strict=True) if s == "g")
    coloured = Counter(g for g, s in zip(guess, shown, strict=True) if s != "b")
    return greens_stay and not coloured - Counter(word)


def split(guess, candidates, score=colours):
    groups = {}
    for answer in candidates:
        if answer != guess:
            groups.setdefault(score(guess, answer), []).append(answer)
    return groups


class Exhaustive:
    def __init__(self, game, hurried=False, price=math.inf):
        """A lost game counts as the guesses that it took and `price` more.

        Large games need `hurried`, which skips guesses that lose even if all goes perfectly.
        """
        self.price = price
        self.game = game
        self.hurried = hurried
        self.score = SCORERS[game.feedback.name]
        self.least = cache(self.least)
        self.still_legal = cache(self.still_legal)

    def total(self, *opening):
        """The game's least total after these fixed words, or infinity if no tree fits."""
        answers = tuple(self.game.commonest_first(self.game.answers))
        return self.opened(opening, answers, frozenset(self.game.guesses), self.game.max_guesses)

    def opened(self, opening, candidates, legal, turns):
        if not opening or opening[0] not in legal:
            return self.least(candidates, legal, turns)
        return sum(self.game.weight[answer] for answer in candidates) + sum(
            self.opened(
                opening[1:], tuple(group), self.still_legal(legal, opening[0], shown), turns - 1
            )
            for shown, group in split(opening[0], candidates, self.score).items()
        )

    def least(self, candidates, legal, turns):
        if turns == 0:
            return self.price * sum(self.game.weight[answer] for answer in candidates)
        if len(candidates) == 1:
            return self.game.weight[candidates[0]]
        playable = self.playable(candidates, legal)
        if turns == 1:  # only a candidate can still win
            playable = [guess for guess in playable if guess in candidates] or playable[:1]
        if not self.hurried or turns == 1:
            return min(self.after(guess, candidates, legal, turns) for guess in playable)
        best = math.inf
        for ideal, guess in sorted((self.ideal(guess, candidates), guess) for guess in playable):
            if ideal < best:
                best = min(best, self.after(guess, candidates, legal, turns))
        return best

    def playable(self, candidates, legal):
        reserve = self.game.reserve
        return [
            g for g in legal if g not in reserve or (g in candidates and candidates[0] in reserve)
        ]

    def after(self, guess, candidates, legal, turns):
        total = sum(map(self.game.weight.get, candidates))
        for shown, group in split(guess, candidates, self.score).items():
            has_choice = len(group) > 1 and turns > 1
            later = self.still_legal(legal, guess, shown) if has_choice else None
            total += self.least(tuple(group), later, turns - 1)
        return total

    def ideal(self, guess, candidates):
        weight = self.game.weight
        groups = split(guess, candidates, self.score).values()
        groups = [[weight[word] for word in group] for group in groups]
        return sum(map(weight.get, candidates)) + sum(2 * sum(g) - max(g) for g in groups)

    def still_legal(self, legal, guess, shown):
        if self.game.mode == "normal":
            return legal
        rule = self.game.mode, self.score
        return frozenset(word for word in legal if allowed(word, guess, shown, *rule))


def random_game(seed, answers=None, probes=None, max_guesses=None, mode=None, reserve=None):
    """Few letters, and answers of one shape, so that modes and limits matter and ties abound."""
    rng = random.Random(seed)
    answers = answers or rng.randint(3, 11)
    larger = (answers > 20) + (answers > 200)
    length = rng.choice([[2, 3, 3, 4, 5, 5, 6, 7, 10], [4, 5, 6, 7], [5, 6]][larger])
    free = rng.sample(range(length), min(length, rng.randint(1, 3) + 2 * larger))
    needed = math.ceil((1.5 * answers) ** (1 / len(free)))
    letters = [chr(0x430 + i) for i in range(needed + rng.randint(0, 3))]
    shape = rng.choices(letters, k=length)
    words = set()
    while len(words) < answers:
        words.add("".join(rng.choice(letters) if i in free else shape[i] for i in range(length)))
    words = sorted(words)
    kept = rng.choice([0, 0.4])  # some probes keep part of the shape, and stay legal in hard mode
    extra = [
        "".join(own if rng.random() < kept else rng.choice(letters) for own in shape)
        for _ in range(rng.randint(0, 10) if probes is None else probes)
    ]
    choices = rng.choice([None, None, [1, 2, 3], [1, 1, 50], range(1, 1000), [1, 10**6, 10**12]])
    weights = choices and tuple(rng.choices(choices, k=len(words)))
    held = rng.sample(words, len(words) // 2) if rng.random() < 0.15 or reserve else ()
    mode = Mode(mode or rng.choice(list(Mode)))
    limit = max_guesses or rng.choice([2, 3, 3, 4, 4, 5, 6, 9])
    return new_game(WordList(tuple(words), weights), extra, mode, limit, held)


def trap_game(seed):
    """A few families, each of words that differ in one place, and probes that test some letters."""
    rng = random.Random(seed)
    length, letters = rng.choice([3, 4, 5, 6]), [chr(0x430 + i) for i in range(rng.randint(6, 11))]
    shape, words = rng.choices(letters, k=length), set()
    for _ in range(rng.choice([1, 1, 2, 3])):
        place = rng.randrange(length)
        for letter in rng.sample(letters, rng.randint(3, 6)):
            words.add("".join([*shape[:place], letter, *shape[place + 1 :]]))
        shape[rng.randrange(length)] = rng.choice(letters)
    probes = [
        "".join(own if rng.random() < 0.4 else rng.choice(letters) for own in shape)
        for _ in range(rng.randint(0, 6))
    ]
    words = sorted(words)
    choices = rng.choice([None, None, [1, 2, 3], [1, 10**6, 10**12]])
    weights = choices and tuple(rng.choices(choices, k=len(words)))
    reserve = rng.sample(words, len(words) // 3) if rng.random() < 0.2 else ()
    rules = rng.choice(list(Mode)), rng.choice([3, 4, 4, 5])
    return new_game(WordList(tuple(words), weights), probes, *rules, reserve)


def with_rare_words(game, seed):
    """The same words, of which some are hundreds of times less likely and one is in reserve."""
    rng = random.Random(seed)
    weights = [1000, *rng.choices([1, 4, 30, 400, 1000], k=len(game.answers) - 2), 1]
    return replace(game, weights=tuple(weights), reserve=game.answers[-1:])


def small_games(count):
    """Half of them have traps, and half rare words. Many cannot always be won."""
    for seed in range(count):
        game = trap_game(seed) if seed % 2 else random_game(seed, max_guesses=2 + seed % 3)
        yield with_rare_words(game, seed) if seed % 4 < 2 else game


def rare_game(seed):
    """Weights and a reserve as `likely` has them, so that free words come between reserved ones."""
    rng = random.Random(seed)
    game = random_game(seed, rng.randint(8, 14), rng.randint(0, 6))
    game = rng.choice([game, trap_game(seed), trap_game(seed)])
    kinds = [(1000, False), (400, False), (24, True), (4, True), (1, False), (1, True)]
    drawn = rng.choices(kinds, [rng.random() for _ in kinds], k=len(game.answers))
    reserve = tuple(word for word, (_, held) in zip(game.answers, drawn, strict=True) if held)
    weights, mode = tuple(weight for weight, _ in drawn), rng.choice([Mode.NORMAL, game.mode])
    return replace(game, weights=weights, reserve=reserve, mode=mode, max_guesses=rng.randint(3, 5))


def by_rule(game, feedback):
    """The same lists under another rule. It has no hard mode, so that becomes normal mode."""
    mode = Mode.NORMAL if game.mode == Mode.HARD else game.mode
    return replace(game, mode=mode, feedback=feedback)


#: Lengths and numbers of symbols.
SMALL_CODES = [(2, 3), (2, 4), (2, 5), (3, 2), (3, 3), (3, 3), (4, 2)]
FLAWS = [
    "none",
    "distinct",
    "some distinct",
    "answer",
    "guess",
    "weight",
    "weights",
    "few",
    "held",
    "few",
]


def code_game(seed, shapes=SMALL_CODES):
    """Codes by counts, with lists and weights that have every symmetry or that nearly do."""
    rng, flaw = random.Random(seed), FLAWS[seed % len(FLAWS)]
    length, symbols = rng.choice(shapes)
    answers = guesses = list(map("".join, product("123456"[:symbols], repeat=length)))
    if "distinct" in flaw and length <= symbols:
        digits = "1234567"[: symbols + (flaw == "distinct")]
        answers = list(map("".join, permutations(digits, length)))
        guesses = answers if flaw == "distinct" else guesses
    odd = rng.choice(answers)
    if flaw in ("answer", "guess"):
        answers = [code for code in answers if code != odd]
        guesses = answers if flaw == "guess" else guesses
    if flaw == "few":
        answers = sorted(rng.sample(answers, rng.randint(3, len(answers) // 2)))
    heavy = rng.choice([2, 5, 1000])
    weights = {
        "weight": tuple(heavy if code == odd else 1 for code in answers),
        "weights": tuple(heavy ** len(set(code)) for code in answers),
    }.get(flaw)
    mode, limit = rng.choice([Mode.NORMAL] * 3 + [Mode.STRICT]), rng.choice([2, 3, 4, 4, 5, 6])
    listed, held = WordList(tuple(answers), weights), [odd] * (flaw == "held")
    return new_game(listed, guesses, mode, limit, held, feedback=COUNTS)
